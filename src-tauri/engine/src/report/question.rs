//! A question with its key and teaching, under every revision that it lists.

use crate::{
    bank::{Level, Question},
    content::{
        Content,
        changes::{Catalogue, Change},
        sources::Sources,
        syllabus::{Titled, Topic},
    },
    exam::form::Order,
    text::{self, Doc, Span},
};
use serde::Serialize;

/// What a candidate may see while answering.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Wording {
    pub prompt: Doc,
    pub options: Vec<Doc>,
}

impl Wording {
    pub fn new(question: &Question, order: &Order) -> Self {
        Self {
            prompt: text::parse(&question.prompt),
            options: order.arrange(&question.options).map(|option| text::parse_short(option)).collect(),
        }
    }
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Teaching {
    pub revision: Option<String>,
    pub key: Vec<char>,
    pub explanation: Doc,
    /// One per option as displayed, or none.
    pub reasons: Vec<Doc>,
    pub references: Vec<Span>,
    /// Whether the given answer is right under this revision.
    pub right: bool,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Explained {
    pub id: String,
    #[serde(flatten)]
    pub wording: Wording,
    /// None when the question was only looked at.
    pub selected: Option<Vec<char>>,
    /// The revision in which it was asked comes first.
    pub teachings: Vec<Teaching>,
    pub flips: bool,
    pub deep: bool,
    pub objective: Option<String>,
    pub domain: Option<Titled>,
    /// Its topic's lesson, else the first of its competency.
    pub lesson: Option<Titled>,
    pub change: Option<Titled>,
}

pub struct Explainer<'a> {
    pub content: &'a Content,
    pub sources: &'a Sources,
    pub catalogue: &'a Catalogue,
}

impl Explainer<'_> {
    pub fn explain(
        &self,
        question: &Question,
        order: &Order,
        revision: Option<&str>,
        selected: Option<&[char]>,
    ) -> Explained {
        let chosen = order.positions(selected.unwrap_or_default());
        let teaching = |revision: Option<&str>| {
            let answer = question.under(revision);
            Teaching {
                revision: revision.map(str::to_owned),
                key: order.letters(answer.correct),
                explanation: text::parse(answer.explanation),
                reasons: order.arrange(answer.reasons).map(|reason| text::parse_short(reason)).collect(),
                references: answer.references.iter().map(|target| self.sources.link(target)).collect(),
                right: answer.accepts(&chosen),
            }
        };
        let others = question.readings().filter(|other| *other != revision);
        let domain =
            |id: &String| Titled { id: id.clone(), title: self.content.blueprint.title(id).to_owned() };
        Explained {
            id: question.id.clone(),
            wording: Wording::new(question, order),
            selected: selected.map(<[char]>::to_vec),
            teachings: std::iter::once(revision).chain(others).map(teaching).collect(),
            flips: question.flips(),
            deep: question.level() == Level::Deep,
            objective: question.objective.clone().filter(|objective| !objective.trim().is_empty()),
            domain: question.domain.as_ref().map(domain),
            lesson: self.lesson(question),
            change: question.change.as_deref().and_then(|id| self.catalogue.get(id)).map(Change::titled),
        }
    }

    pub fn lesson(&self, question: &Question) -> Option<Titled> {
        let syllabus = &self.content.syllabus;
        let first =
            || syllabus.topics().find(|topic| Some(&topic.competency) == question.competency.as_ref());
        question.topic().and_then(|id| syllabus.get(id)).or_else(first).map(Topic::titled)
    }
}

impl Explained {
    /// The teachings whose key differs from the one that it was asked under.
    pub fn other_keys(&self) -> impl Iterator<Item = &Teaching> {
        self.teachings.iter().filter(|other| other.key != self.teachings[0].key)
    }
}
