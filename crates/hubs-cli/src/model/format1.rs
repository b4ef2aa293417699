//! The frozen reader of format 1, which converts to format 2. It uses no type of the workspace's,
//! and checks nothing that is checked of format 2 anyway.

mod fitted;
mod out;
mod types;

use self::out::Out;
use self::types::{Classifier, CostRule, Learner, Method, Model, Reducer, Role};
use super::format2::{Class, Contents, Esm, Header, Result, Score, Set};

/// The sets that held terms. Format 1 tells them only by their names.
const TERM_SETS: [&str; 8] = [
    "domains",
    "function1",
    "function2",
    "process1",
    "process2",
    "compartment1",
    "compartment2",
    "go",
];

pub(super) fn decode(payload: &[u8]) -> Result<Contents> {
    let model: Model = postcard::from_bytes(payload).map_err(|error| error.to_string())?;
    let (training_ids, classes): (Vec<_>, Vec<_>) = model.training.into_iter().unzip();
    let mut out = Out::default();
    fitted::write(&mut out, model.fitted)
        .part("method", model.method, method)
        .array("costs", model.costs)
        .vector("training.classes", classes)
        .vector("training.sequence_xxh3", model.fingerprints);

    let class = |(role, proteins)| Class { role: role_name(role).to_owned(), proteins };
    let set = |(name, columns): (String, _)| Set {
        has_terms: TERM_SETS.contains(&&*name),
        name,
        columns,
    };
    let score = |(test, balanced_accuracy, hub_auc)| Score { test, balanced_accuracy, hub_auc };
    let header = Header {
        trained_by: model.trained_by,
        description: model.description,
        classes: model.classes.into_iter().map(class).collect(),
        sets: model.sets.into_iter().map(set).collect(),
        keep_interaction_go: model.keep_interaction_go,
        esm: Esm {
            name: model.esm_model,
            weights_xxh3: model.esm_fingerprint.map(|hash| format!("{hash:016x}")),
            sample_sequences: Vec::new(),
        },
        scores: model.scores.into_iter().map(score).collect(),
        atlas: None,
        top_tenth: false,
        training_ids,
        training_sequences: Vec::new(),
        choices: out.choices,
    };
    Ok(Contents { header, arrays: out.arrays })
}

fn role_name(role: Role) -> &'static str {
    match role {
        Role::NonHub => "non-hub",
        Role::Intermediate => "intermediate",
        Role::Party => "party",
        Role::Date => "date",
        Role::Hub => "hub",
    }
}

fn method(out: &mut Out, method: Method) -> &mut Out {
    let costs = match method.costs {
        CostRule::Balanced => "balanced",
        CostRule::Equal => "equal",
        CostRule::Given { .. } => "given",
    };
    out.choice("costs", costs).number("seed", method.seed);
    match method.learner {
        Learner::Kernel { exact_rows, landmarks } => out
            .choice("learner", "kernel")
            .number("exact_rows", exact_rows)
            .number("landmarks", landmarks),
        Learner::Fusion { reducer: reduce, classifier: classify } => out
            .choice("learner", "fusion")
            .part("reducer", reduce, reducer)
            .part("classifier", classify, classifier),
    }
}

fn reducer(out: &mut Out, reducer: Option<(Reducer, u64)>) -> &mut Out {
    let Some((reducer, dimensions)) = reducer else { return out.choice("kind", "none") };
    out.number("dimensions", dimensions);
    match reducer {
        Reducer::Pca => out.choice("kind", "pca"),
        Reducer::Fisher { shrinkage } => {
            out.choice("kind", "fisher").optional("shrinkage", shrinkage)
        }
        Reducer::Hsic => out.choice("kind", "hsic"),
        Reducer::Ica => out.choice("kind", "ica"),
        Reducer::NonLinearPca => out.choice("kind", "nlpca"),
        Reducer::Selection => out.choice("kind", "select"),
    }
}

fn classifier(out: &mut Out, classifier: Classifier) -> &mut Out {
    match classifier {
        Classifier::Gaussian => out.choice("kind", "gaussian"),
        Classifier::Mixture { components } => {
            out.choice("kind", "mixture").vector("components", components)
        }
        Classifier::Parzen { bandwidth } => {
            out.choice("kind", "parzen").optional("bandwidth", bandwidth)
        }
        Classifier::KnnDensity { k } => out.choice("kind", "knn-density").optional("k", k),
        Classifier::Knn { k } => out.choice("kind", "knn").optional("k", k),
        Classifier::Lda => out.choice("kind", "lda"),
        Classifier::NaiveBayes => out.choice("kind", "naive-bayes"),
    }
}
