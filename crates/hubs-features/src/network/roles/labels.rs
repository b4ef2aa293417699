use std::path::Path;

use rustc_hash::FxHashMap;

use super::Role;
use crate::columns::{AnyTable, Columns};
use crate::diagnostics::excerpt;
use crate::ids::{ID_HEADERS, Join, Resolver, id_column, typed_id_column};
use crate::text::{Row, Table, is_missing};
use crate::{Error, Result, Summary};

const ROLE_HEADERS: &[&str] = &["role", "class", "label", "hubtype", "type", "category"];
const MODULE_HEADER: &[&str] = &["module"];
const EVIDENCE_HEADERS: [&str; 2] = ["degree", "avpcc"];

/// A role from a table, and what the table says of the evidence for it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct KnownRole {
    /// The role.
    pub role: Role,
    /// The `degree` column.
    pub degree: Option<f64>,
    /// The `avpcc` column.
    pub avpcc: Option<f64>,
}

/// A table of proteins and roles, with a place for each of a resolver's proteins.
#[derive(Debug, Clone)]
pub struct LabelTable {
    /// Each protein's role.
    pub roles: Vec<Option<KnownRole>>,
    /// A number for each value of the `module` column. An empty cell is a module of its own.
    pub modules: Option<Vec<usize>>,
    /// What became of the rows.
    pub summary: Summary,
}

/// The roles and the summary of [`LabelTable::read`] alone.
pub fn read_labels(
    table: impl Into<AnyTable>,
    resolver: &Resolver,
) -> Result<(Vec<Option<KnownRole>>, Summary)> {
    LabelTable::read(table, resolver).map(|table| (table.roles, table.summary))
}

impl LabelTable {
    /// Reads a table of proteins and roles.
    pub fn read(table: impl Into<AnyTable>, resolver: &Resolver) -> Result<Self> {
        let table = table.into();
        let mut summary = Summary::new(table.path());
        let rows = match table {
            AnyTable::Text(table) => text_rows(*table, resolver, &mut summary)?,
            AnyTable::Columns(columns) => typed_rows(&columns, resolver)?,
        };
        let mut labels: Vec<Option<KnownRole>> = vec![None; resolver.ids().len()];
        let (mut modules, mut first_members) =
            (Vec::from_iter(0..labels.len()), FxHashMap::default());
        let mut join = Join::new(resolver);
        for row in rows {
            if is_missing(&row.role) {
                summary.count("rows without a role", 1);
                continue;
            }
            let role =
                row.role.parse().map_err(|error| Error::at_line(&summary.file, row.line, error))?;
            let [degree, avpcc] = row.evidence;
            let label = KnownRole { role, degree: degree.filter(|degree| *degree >= 0.0), avpcc };
            let Some(protein) = join.protein(&row.id, row.line) else { continue };
            if !is_missing(&row.module) {
                modules[protein] = *first_members.entry(row.module).or_insert(protein);
            }
            let earlier = labels[protein].get_or_insert(label).role;
            if earlier != role {
                let cause = format!(
                    "protein {} is {role} here, but {earlier} on an earlier line. \
                 If it has two ids, labelling the network with the FASTA file merges them",
                    excerpt(&resolver.ids()[protein]),
                );
                return Err(Error::at_line(&summary.file, row.line, cause));
            }
        }
        join.finish(&mut summary)?;
        Ok(Self { roles: labels, modules: (!first_members.is_empty()).then_some(modules), summary })
    }
}

struct LabelRow {
    line: usize,
    id: String,
    role: String,
    module: String,
    /// The values under [`EVIDENCE_HEADERS`].
    evidence: [Option<f64>; 2],
}

fn is_role(cell: &str) -> bool {
    cell.parse::<Role>().is_ok()
}

/// The column `role`, or else the one with most roles in it, or else one with a telling name.
fn role_column(
    path: &Path,
    header: Option<&Row>,
    width: usize,
    roles_in: impl Fn(usize) -> usize,
) -> Result<usize> {
    let named = |names: &[&str]| header?.column(names);
    let fullest =
        || (0..width).max_by_key(|&column| roles_in(column)).filter(|&column| roles_in(column) > 0);
    named(&["role"]).or_else(fullest).or(named(ROLE_HEADERS)).ok_or_else(|| {
        Error::in_file(path, "no column holds roles (non-hub, intermediate, party, date or hub)")
    })
}

fn text_rows(
    mut table: Table,
    resolver: &Resolver,
    summary: &mut Summary,
) -> Result<Vec<LabelRow>> {
    let is_header = |row: &Row| {
        row.filled() >= 2
            && (row.column(ROLE_HEADERS).is_some()
                || (row.column(ID_HEADERS).is_some() && !row.cells().any(is_role)))
    };
    let header =
        table.take_header_among(is_header, |row| row.filled() >= 2 && row.cells().any(is_role));
    let roles_in = |column: usize| table.head().filter(|row| is_role(row.cell(column))).count();
    let role = role_column(table.path(), header.as_ref(), table.width(), roles_in)?;
    let id = id_column(&table, header.as_ref(), &[role], resolver);
    if header.is_none() {
        table.skip_titles(|row| {
            !is_role(row.cell(role)) && resolver.resolve(row.id(id)).protein().is_none()
        });
    }
    let evidence = EVIDENCE_HEADERS.map(|name| header.as_ref()?.column(&[name]));
    let module = header.as_ref().and_then(|header| header.column(MODULE_HEADER));
    let mut numbers = table.numbers();
    let mut rows = Vec::new();
    for row in table.rows()? {
        let evidence = evidence.map(|column| column.filter(|_| !is_missing(row.cell(role))));
        let [degree, avpcc] =
            evidence.map(|column| column.map_or(Ok(None), |column| numbers.get(&row, column)));
        let (id, role) = (row.id(id).to_owned(), row.cell(role).to_owned());
        let module = module.map_or("", |column| row.id(column)).to_owned();
        rows.push(LabelRow { line: row.line(), id, role, module, evidence: [degree?, avpcc?] });
    }
    table.count_passed_over(summary);
    numbers.finish().map(|()| rows)
}

fn typed_rows(table: &Columns, resolver: &Resolver) -> Result<Vec<LabelRow>> {
    let Columns { path, header, columns } = table;
    let roles_in = |column: usize| {
        (0..table.rows()).filter(|&row| is_role(&columns[column].text(row))).count()
    };
    let role = role_column(path, Some(header), columns.len(), roles_in)?;
    let id = typed_id_column(table, &[role], resolver);
    let [degrees, avpccs] = EVIDENCE_HEADERS.map(|name| {
        let words = || Error::in_file(path, format!("column `{name}` holds words, not numbers"));
        header.column(&[name]).map(|column| columns[column].numbers().ok_or_else(words)).transpose()
    });
    let evidence = [degrees?, avpccs?];
    let module = header.column(MODULE_HEADER).map(|column| &columns[column]);
    let row = |row: usize| LabelRow {
        line: row + 1,
        id: columns[id].text(row).into_owned(),
        role: columns[role].text(row).into_owned(),
        module: module.map(|column| column.text(row).into_owned()).unwrap_or_default(),
        evidence: evidence.each_ref().map(|all| Some(all.as_ref()?[row]).filter(|n| !n.is_nan())),
    };
    Ok((0..table.rows()).map(row).collect())
}
