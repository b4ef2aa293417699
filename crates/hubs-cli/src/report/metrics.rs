//! The figures of an evaluation, for programs.

use hubs_eval::Confusion;
use serde_json::{Value, json};

use super::evaluation::coverage;
use super::scores::against_rest;
use crate::pipeline::{Comparison, Difference, Estimate, Evaluation, Unmapped};

impl Evaluation<'_> {
    /// The figures of the report.
    pub fn metrics(&self) -> Value {
        let data = self.data;
        let roles = data.counts().into_iter().zip(self.scores.confusion.per_class()).map(|((role, proteins), class)| {
            let auc = against_rest(&data.labels, &self.calls, role).map(|ranking| ranking.roc_area());
            json!({ "role": role.name(), "proteins": proteins, "sensitivity": class.sensitivity, "specificity": class.specificity, "ppv": class.ppv, "npv": class.npv, "auc": auc })
        });
        let sets = data.sets.iter().zip(&data.blocks).zip(&self.without).map(|((set, block), without)| {
            json!({ "set": set.name, "columns": set.columns.len(), "coverage": coverage(block), "balanced_accuracy_without": without.balanced_accuracy, "hub_auc_without": without.hub_auc })
        });
        let mut metrics = json!(self.estimate());
        metrics["baselines"] = json!(self.baselines);
        metrics["confusion"] = confusion(&self.scores.confusion);
        metrics["roles"] = roles.collect();
        metrics["sets"] = sets.collect();
        metrics["unmapped_module"] = self.unmapped.as_ref().map_or(Value::Null, unmapped);
        metrics["comparisons"] = self.comparisons.iter().map(comparison).collect();
        metrics["proteins"] = json!(data.labels.len());
        metrics["families"] = json!(data.family_sizes().0);
        metrics["method"] = json!(self.method.to_string());
        metrics["version"] = json!(env!("CARGO_PKG_VERSION"));
        metrics
    }
}

pub(super) fn confusion(confusion: &Confusion) -> Value {
    confusion.counts().rows().into_iter().map(|row| row.to_vec()).collect()
}

fn unmapped(unmapped: &Unmapped) -> Value {
    let mut metrics = json!(unmapped.estimate);
    metrics["baselines"] = json!({ "length": unmapped.length, "study_bias": unmapped.study_bias });
    metrics["confusion"] = confusion(&unmapped.estimate.scores.confusion);
    metrics["modules"] = json!(unmapped.splits.module_sizes().0);
    metrics["splits"] = json!(unmapped.splits.repeats.len());
    metrics
}

fn comparison(comparison: &Comparison) -> Value {
    let scores = |(estimate, difference): &(Estimate, Difference)| {
        let mut metrics = json!(estimate);
        metrics["difference"] = json!(difference);
        metrics
    };
    let mut metrics = scores(&comparison.mapped);
    metrics["unmapped_module"] = comparison.unmapped.as_ref().map_or(Value::Null, scores);
    metrics["method"] = json!(comparison.method.to_string());
    metrics["sets"] = json!(comparison.sets);
    metrics
}
