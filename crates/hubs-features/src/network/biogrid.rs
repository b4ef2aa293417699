//! BioGRID's TAB 2.0 and TAB 3.0.

use super::builder::species;
use super::{Builder, Format};
use crate::text::{Row, is_missing};

pub(super) fn is_header(row: &Row) -> bool {
    row.column(&["officialsymbolinteractora"]).is_some()
        && row.column(&["experimentalsystemtype"]).is_some()
}

pub(super) struct BioGrid {
    sides: [Side; 2],
    system: Option<usize>,
    system_type: Option<usize>,
}

struct Side {
    key: Option<usize>,
    symbol: Option<usize>,
    organism: Option<usize>,
    /// From the most specific name to the least.
    names: Vec<usize>,
}

impl BioGrid {
    pub fn new(header: &Row) -> Self {
        let sides = ["a", "b"].map(|side| {
            let column = |name: &str| header.column(&[&format!("{name}interactor{side}")]);
            let names = [
                "swissprotaccessions",
                "systematicname",
                "officialsymbol",
                "refseqaccessions",
                "entrezgene",
            ];
            Side {
                key: column("biogridid").or(column("officialsymbol")),
                symbol: column("officialsymbol"),
                organism: column("organismid").or(column("organism")),
                names: names.into_iter().filter_map(column).collect(),
            }
        });
        let (system, system_type) =
            (header.column(&["experimentalsystem"]), header.column(&["experimentalsystemtype"]));
        Self { sides, system, system_type }
    }
}

impl Format for BioGrid {
    fn add(&self, row: &Row, builder: &mut Builder) -> Result<(), String> {
        let cell = |column: Option<usize>| column.map_or("", |column| row.id(column));
        let taxa = self.sides.each_ref().map(|side| species(cell(side.organism)));
        match cell(self.system_type).to_lowercase().as_str() {
            "genetic" => builder.leave_out("genetic rows"),
            "physical" if cell(self.system).ends_with("-RNA") => {
                builder.leave_out("rows with a partner that is no protein")
            }
            "physical" if taxa[0] != taxa[1] => builder.leave_out("cross-species rows"),
            "physical" => {
                let [a, b] = self.sides.each_ref().map(|side| {
                    builder.described_node(cell(side.key), (taxa[0], row.line()), || {
                        let names = side.names.iter().flat_map(|&column| row.id(column).split('|'));
                        let names =
                            names.filter(|name| !matches!(*name, "" | "-")).map(str::to_owned);
                        (cell(side.symbol).to_owned(), names.collect())
                    })
                });
                builder.edge(a, b);
            }
            other if is_missing(other) => {
                return Err("the row is cut short: it has no experimental system type".to_owned());
            }
            _ => {
                return Err(
                    "the experimental system type is neither physical nor genetic".to_owned()
                );
            }
        }
        Ok(())
    }
}
