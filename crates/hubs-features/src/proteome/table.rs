//! Tables with a row of numbers for each protein, such as those that `hubs features` writes.

mod rows;

use self::rows::{ProteinRow, ProteinTable};
use super::SetOptions;
use super::set::Set;
use crate::annotation::go::INTERACTION_ROOTS;
use crate::columns::AnyTable;
use crate::diagnostics::excerpt;
use crate::ids::{Join, Resolver};
use crate::text::plain_name;
use crate::{Error, Features, Remedy, Result, Summary};

/// Columns that are made from a network. As features they would give its roles away.
const NETWORK_COLUMNS: &[&str] = &["degree", "avpcc", "role", "phub", "module"];

/// A table whose GO terms include those from interactions says so with a column of this name.
pub const INTERACTION_MARK: &str = "go_from_interactions";

/// What data frames call their row numbers, and the ids that are numbers.
const NUMBERING_COLUMNS: &[&str] = &[
    "indexlevel0",
    "indexlevel1",
    "index",
    "level0",
    "unnamed0",
    "unnamed01",
    "rowid",
    "rownumber",
    "rownr",
    "id",
    "geneid",
    "entrez",
    "entrezid",
    "entrezgene",
    "entrezgeneid",
    "ncbigeneid",
    "taxid",
    "taxon",
    "taxonid",
    "organismid",
];

/// Reads a table with a header, and splits its columns into named sets.
///
/// Columns named like `composition_A` make the set `composition`, and the others make the set `name`.
/// Words, dates, row numbers, ids and empty columns are passed over.
pub fn read(
    table: impl Into<AnyTable>,
    name: &str,
    resolver: &Resolver,
) -> Result<(Vec<(String, Features)>, Summary)> {
    read_with(table.into(), name, resolver, &SetOptions::default())
}

pub(super) fn read_with(
    table: AnyTable,
    name: &str,
    resolver: &Resolver,
    options: &SetOptions,
) -> Result<(Vec<(String, Features)>, Summary)> {
    let mut summary = Summary::new(table.path());
    let sets = ProteinTable::read(table, resolver, &mut summary)?.sets(
        name,
        resolver,
        options,
        &mut summary,
    )?;
    Ok((sets, summary))
}

/// A set's columns: their positions in the table and their names within the set.
type Members<'a> = Vec<(usize, &'a str)>;

impl ProteinTable {
    fn sets(
        &self,
        name: &str,
        resolver: &Resolver,
        options: &SetOptions,
        summary: &mut Summary,
    ) -> Result<Vec<(String, Features)>> {
        let groups = self.column_groups(name, options, summary)?;
        self.check_interactions(&groups, options)?;
        let rows = self.by_protein(resolver, summary)?;
        let mut sets = Vec::new();
        for (set, members) in groups {
            let features = if set.parse().is_ok_and(Set::has_terms) {
                let terms = |row: &Option<&ProteinRow>| -> Vec<&str> {
                    let present = members
                        .iter()
                        .filter(|(column, _)| row.is_some_and(|row| row.values[*column] > 0.0));
                    present.map(|&(_, term)| term).collect()
                };
                Features::from_terms(&rows.iter().map(terms).collect::<Vec<_>>())
            } else {
                numbers(&rows, &members, summary)
            };
            sets.push((set.to_owned(), features));
        }
        Ok(sets)
    }

    fn check_interactions(&self, groups: &[(&str, Members)], options: &SetOptions) -> Result<()> {
        let mut used = groups
            .iter()
            .filter(|(name, _)| Set::is_go(name) && options.wants(name))
            .flat_map(|(_, members)| members);
        let is_marked = self.columns.iter().any(|column| column == INTERACTION_MARK);
        if !options.keep_interaction_go
            && used.any(|(_, term)| is_marked || INTERACTION_ROOTS.contains(term))
        {
            let cause = "its GO terms include those made from interactions, which give the roles away. \
                         Write the table again without them, or ask for them when training";
            return Err(Error::unsettled(&self.path, cause, Remedy::InteractionGo));
        }
        Ok(())
    }

    /// Why a column of the user's own is no feature.
    fn reason_to_skip(&self, position: usize) -> Option<&'static str> {
        let mut values = self
            .rows
            .iter()
            .map(|row| row.values[position])
            .filter(|value| !value.is_nan())
            .peekable();
        let title = &self.columns[position];
        // readr calls a column without a header `...1`.
        let is_numbering =
            title == "...1" || NUMBERING_COLUMNS.contains(&plain_name(title).as_str());
        if values.peek().is_none() {
            return Some("empty columns");
        }
        (is_numbering && values.all(|value| value.fract() == 0.0))
            .then_some("columns of row numbers or ids")
    }

    fn column_groups<'a>(
        &'a self,
        name: &'a str,
        options: &SetOptions,
        summary: &mut Summary,
    ) -> Result<Vec<(&'a str, Members<'a>)>> {
        let mut groups: Vec<(&str, Members)> = Vec::new();
        let mut seen = rustc_hash::FxHashSet::default();
        for (position, column) in self.columns.iter().enumerate() {
            if NETWORK_COLUMNS.contains(&plain_name(column).as_str()) {
                let cause = format!(
                    "column {} comes from a network, so as a feature it would give the roles away",
                    excerpt(column)
                );
                return Err(Error::in_file(&self.path, cause));
            }
            if !seen.insert(column) {
                return Err(Error::in_file(
                    &self.path,
                    format!("two columns are named {}", excerpt(column)),
                ));
            }
            if column == INTERACTION_MARK {
                continue;
            }
            let placed = self.place_column(position, name);
            let is_built_in = placed
                .as_ref()
                .is_ok_and(|(set, member)| set.parse().is_ok_and(|set: Set| set.claims(member)));
            let skipped = self.reason_to_skip(position).filter(|_| !is_built_in);
            if let Some(reason) = skipped.filter(|_| placed.is_err() || !options.keep_every_column)
            {
                summary.count(reason, 1);
                continue;
            }
            let (set, member) = placed?;
            match groups.iter_mut().find(|(known, _)| *known == set) {
                Some((_, members)) => members.push((position, member)),
                None => groups.push((set, vec![(position, member)])),
            }
        }
        if groups.is_empty() {
            return Err(Error::in_file(&self.path, "the table has no column of numbers"));
        }
        Ok(groups)
    }

    /// A user's `go_count` or `length_kb` only looks like a column of one of our sets.
    fn place_column<'a>(&'a self, position: usize, name: &'a str) -> Result<(&'a str, &'a str)> {
        let column = self.columns[position].as_str();
        let is_presence = || {
            self.rows
                .iter()
                .map(|row| row.values[position])
                .all(|value| value == 0.0 || value == 1.0 || value.is_nan())
        };
        let fits =
            |set: Set, member: &str| set.can_have(member) && (!set.has_terms() || is_presence());
        if let Some(found) = column.split_once('_').filter(|(set, member)| {
            set.parse().is_ok_and(|set: Set| set.claims(member) && fits(set, member))
        }) {
            return Ok(found);
        }
        if name.parse().is_ok_and(|set| !fits(set, column)) {
            let cause = format!(
                "column {} is none of the set `{name}`; give the table another name",
                excerpt(column)
            );
            return Err(Error::unsettled(&self.path, cause, Remedy::TableName));
        }
        Ok((
            name,
            column.strip_prefix(name).and_then(|rest| rest.strip_prefix('_')).unwrap_or(column),
        ))
    }

    fn by_protein(
        &self,
        resolver: &Resolver,
        summary: &mut Summary,
    ) -> Result<Vec<Option<&ProteinRow>>> {
        let mut rows: Vec<Option<&ProteinRow>> = vec![None; resolver.ids().len()];
        let mut join = Join::new(resolver);
        for row in &self.rows {
            let Some(protein) = join.protein(&row.id, row.line) else { continue };
            let earlier = *rows[protein].get_or_insert(row);
            // PaxDb has rows for a gene's old name and its new one, both behind a species' prefix.
            let claim = |row: &ProteinRow| {
                (row.id == resolver.ids()[protein], resolver.resolve_own_id(&row.id).is_some())
            };
            if claim(row) != claim(earlier) {
                rows[protein] = Some(std::cmp::max_by_key(row, earlier, |row| claim(row)));
                summary.count("rows for an alias of a protein that has its own row", 1);
            } else if !earlier
                .values
                .iter()
                .zip(&row.values)
                .all(|(a, b)| a.to_bits() == b.to_bits())
            {
                let cause = format!(
                    "protein {} has other values on line {}",
                    excerpt(&row.id),
                    earlier.line
                );
                return Err(Error::at_line(&self.path, row.line, cause));
            }
        }
        join.finish(summary)?;
        Ok(rows)
    }
}

/// An empty cell stays NaN. A protein is unknown to a set only when all of its cells are empty.
fn numbers(
    rows: &[Option<&ProteinRow>],
    members: &[(usize, &str)],
    summary: &mut Summary,
) -> Features {
    let gaps = |row: &ProteinRow| {
        members.iter().filter(|(column, _)| row.values[*column].is_nan()).count()
    };
    let partly_empty =
        rows.iter().flatten().map(|row| gaps(row)).filter(|&gaps| gaps < members.len());
    summary.count("empty cells", partly_empty.sum());
    Features::compute(
        members.iter().map(|(_, name)| (*name).to_owned()).collect(),
        rows,
        |row, out| {
            let Some(row) = row.filter(|row| gaps(row) < members.len()) else { return false };
            out.iter_mut()
                .zip(members)
                .for_each(|(value, (column, _))| *value = row.values[*column]);
            true
        },
    )
}
