use super::Role;
use crate::error::excerpt;
use crate::ids::{ID_HEADERS, Join, Resolver, id_column};
use crate::text::{Table, is_missing};
use crate::{Error, Result, Summary};

const ROLE_HEADERS: &[&str] = &["role", "class", "label", "hubtype", "type", "category"];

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

/// Reads a table of proteins and roles, and gives a place to each of the resolver's proteins.
pub fn read_labels(
    mut table: Table,
    resolver: &Resolver,
) -> Result<(Vec<Option<KnownRole>>, Summary)> {
    let path = &table.path().to_owned();
    let is_role = |cell: &str| cell.parse::<Role>().is_ok();
    let header = table.take_header(|row| {
        row.filled() >= 2
            && (row.column(ROLE_HEADERS).is_some()
                || (row.column(ID_HEADERS).is_some() && !row.cells().any(is_role)))
    });
    let named = |names: &[&str]| header.as_ref()?.column(names);
    let width = table.width();
    let roles_in = |column: usize| table.head().filter(|row| is_role(row.cell(column))).count();
    let fullest =
        (0..width).max_by_key(|&column| roles_in(column)).filter(|&column| roles_in(column) > 0);
    let role_column = named(&["role"]).or(fullest).or(named(ROLE_HEADERS)).ok_or_else(|| {
        Error::in_file(path, "no column holds roles (non-hub, intermediate, party, date or hub)")
    })?;
    let id = id_column(&table, header.as_ref(), &[role_column], resolver);
    if header.is_none() {
        table.skip_titles(|row| {
            !is_role(row.cell(role_column)) && resolver.resolve(row.id(id)).protein().is_none()
        });
    }
    let evidence = [named(&["degree"]), named(&["avpcc"])];

    let mut labels: Vec<Option<KnownRole>> = vec![None; resolver.ids().len()];
    let mut summary = Summary::new(path);
    let mut join = Join::new(resolver);
    let mut numbers = table.numbers();
    for row in table.rows()? {
        if is_missing(row.cell(role_column)) {
            summary.count("rows without a role", 1);
            continue;
        }
        let role = row.cell(role_column).parse().map_err(|error| table.error(&row, error))?;
        let [degree, avpcc] =
            evidence.map(|column| column.map_or(Ok(None), |column| numbers.get(&row, column)));
        let label =
            KnownRole { role, degree: degree?.filter(|degree| *degree >= 0.0), avpcc: avpcc? };
        let Some(protein) = join.protein(row.id(id), row.line()) else { continue };
        let earlier = labels[protein].get_or_insert(label).role;
        if earlier != role {
            let id = excerpt(&resolver.ids()[protein]);
            return Err(table.error(
                &row,
                format!("protein {id} is {role} here, but {earlier} on an earlier line. If it has two ids, `hubs label --proteins` merges them"),
            ));
        }
    }
    numbers.finish()?;
    join.finish(&mut summary)?;
    Ok((labels, summary))
}
