//! The shape of the real exam, read from `banks/blueprint.json`.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Blueprint {
    pub questions: usize,
    pub minutes: u32,
    pub pass_percent: usize,
    pub alert_minutes: Vec<u32>,
    pub exam_page: String,
    pub domains: Vec<Domain>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Domain {
    pub id: String,
    pub title: String,
    /// Percent of the exam.
    pub weight: usize,
    pub competencies: Vec<Competency>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Competency {
    pub id: String,
    pub title: String,
}

impl Domain {
    /// The percent of the exam that one competency is taken to carry; the real split is unpublished.
    pub fn competency_weight(&self) -> f64 {
        self.weight as f64 / self.competencies.len() as f64
    }
}

impl Blueprint {
    pub fn domain(&self, id: &str) -> Option<&Domain> {
        self.domains.iter().find(|domain| domain.id == id)
    }

    pub fn competencies(&self) -> impl Iterator<Item = (&Domain, &Competency)> {
        self.domains
            .iter()
            .flat_map(|domain| domain.competencies.iter().map(move |competency| (domain, competency)))
    }

    /// The title of a domain or competency; another bank's topic is its own title.
    pub fn title<'a>(&'a self, id: &'a str) -> &'a str {
        let competency = || {
            self.competencies()
                .find(|(_, competency)| competency.id == id)
                .map(|(_, competency)| &competency.title)
        };
        self.domain(id).map(|domain| &domain.title).or_else(competency).map_or(id, String::as_str)
    }

    /// Questions per domain, by largest remainder.
    pub fn quotas(&self, questions: usize) -> Vec<usize> {
        let whole: usize = self.domains.iter().map(|domain| domain.weight).sum();
        let mut quotas: Vec<usize> =
            self.domains.iter().map(|domain| questions * domain.weight / whole).collect();
        let mut by_remainder: Vec<usize> = (0..quotas.len()).collect();
        by_remainder.sort_by_key(|&at| std::cmp::Reverse(questions * self.domains[at].weight % whole));
        let left = questions - quotas.iter().sum::<usize>();
        by_remainder.into_iter().take(left).for_each(|at| quotas[at] += 1);
        quotas
    }

    /// The time that the real exam's pace gives this many questions.
    pub fn time_for(&self, questions: usize) -> i64 {
        i64::from(self.minutes) * 60_000 * questions as i64 / self.questions as i64
    }
}
