use rayon::prelude::*;

/// One step of [`forward_selection`].
#[derive(Debug, Clone, PartialEq)]
pub struct Step {
    /// The candidates chosen so far, the newest last.
    pub chosen: Vec<usize>,
    /// Their score.
    pub score: f64,
}

/// Adds the candidate that raises the score most, until none raises it. Ties go to the first.
///
/// `score` must validate inside the training rows. A score from the test rows makes the choice a
/// fitted step that has seen them.
pub fn forward_selection<E: Send>(
    candidates: usize,
    score: impl Fn(&[usize]) -> Result<f64, E> + Sync,
) -> Result<Vec<Step>, E> {
    let mut steps: Vec<Step> = Vec::new();
    loop {
        let (chosen, mut bar) =
            steps.last().map_or((&[][..], f64::NEG_INFINITY), |last| (&last.chosen, last.score));
        let trials: Vec<_> = (0..candidates)
            .into_par_iter()
            .filter(|candidate| !chosen.contains(candidate))
            .map(|candidate| {
                let chosen = [chosen, &[candidate]].concat();
                score(&chosen).map(|score| Step { chosen, score })
            })
            .collect();
        let mut best = None;
        for trial in trials {
            let trial = trial?;
            if trial.score > bar {
                bar = trial.score;
                best = Some(trial);
            }
        }
        match best {
            Some(step) => steps.push(step),
            None => return Ok(steps),
        }
    }
}
