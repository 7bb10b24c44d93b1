//! The lessons, the reference pages and the flashcards that come from them.

use super::{
    Content,
    glossary::Term,
    page::{Flashcard, Page},
    syllabus::{Titled, Topic},
};
use crate::{Error, Result, error::Kind, text};

pub const GLOSSARY_PAGE: &str = "glossary";
const GLOSSARY_TITLE: &str = "Glossary";
const REFERENCE: &str = "guide/reference/";
const EXAM_DAY: &str = "guide/exam-day";

/// "guide/reference/2-error-codes.md" is "error-codes"; the number only orders the files.
fn page_id(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path).trim_end_matches(".md");
    name.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-')
}

impl Content {
    pub fn lesson(&self, topic: &Topic, revision: &str) -> Result<Page> {
        let path = format!("course/{}.md", topic.id);
        let (_, source) = self.texts(&path).next().ok_or_else(|| Error::missing(Kind::Page, &path))?;
        Ok(Page::new(&topic.id, Some(&topic.title), source, revision))
    }

    pub fn terms<'a>(&'a self, revision: &'a str) -> Result<impl Iterator<Item = &'a Term>> {
        Ok(self.glossary()?.iter().filter(move |term| term.holds_under(revision)))
    }

    fn terms_to_learn<'a>(&'a self, revision: &'a str) -> Result<impl Iterator<Item = &'a Term>> {
        Ok(self.terms(revision)?.filter(|term| !term.example))
    }

    fn pages_in<'a>(&'a self, folder: &'a str, revision: &'a str) -> impl Iterator<Item = Page> {
        self.texts(folder).map(|(path, source)| Page::new(page_id(path), None, source, revision))
    }

    pub fn glossary_page(&self, revision: &str) -> Result<Page> {
        let mut terms: Vec<&Term> = self.terms_to_learn(revision)?.collect();
        terms.sort_by_cached_key(|term| term.name.trim_start_matches(['`', '_']).to_lowercase());
        let rows: String =
            terms.iter().map(|term| format!("| {} | {} |\n", term.name, term.meaning)).collect();
        Ok(Page::new(
            GLOSSARY_PAGE,
            Some(GLOSSARY_TITLE),
            &format!("| Term | Meaning |\n|---|---|\n{rows}"),
            revision,
        ))
    }

    /// The quick reference, which ends with the glossary.
    pub fn reference(&self, revision: &str) -> Result<Vec<Page>> {
        Ok(self.pages_in(REFERENCE, revision).chain([self.glossary_page(revision)?]).collect())
    }

    /// Every page that is not a lesson.
    pub fn pages(&self, revision: &str) -> Result<Vec<Page>> {
        Ok(self.reference(revision)?.into_iter().chain(self.pages_in(EXAM_DAY, revision)).collect())
    }

    /// Those of [`Self::pages`], without reading further than each first line.
    pub fn page_titles(&self) -> Vec<Titled> {
        let titled = |(path, source): (&str, &str)| {
            let Page { id, title, .. } =
                Page::new(page_id(path), None, source.lines().next().unwrap_or_default(), "");
            Titled { id, title }
        };
        let glossary = Titled { id: GLOSSARY_PAGE.to_owned(), title: GLOSSARY_TITLE.to_owned() };
        self.texts(REFERENCE).map(titled).chain([glossary]).chain(self.texts(EXAM_DAY).map(titled)).collect()
    }

    /// The id and topic of each flashcard, which take far less work than its text.
    pub fn flashcard_topics(&self, revision: &str) -> Result<Vec<(String, String)>> {
        let terms = self.terms_to_learn(revision)?.map(|term| (term.card_id(), term.topic.clone()));
        Ok(terms.chain(self.pages_in(REFERENCE, revision).flat_map(|page| page.cards)).collect())
    }

    /// The glossary's terms, then the rows of the reference tables.
    pub fn flashcards(&self, revision: &str) -> Result<Vec<Flashcard>> {
        let card = |term: &Term| Flashcard {
            id: term.card_id(),
            topic: term.topic.clone(),
            front: text::parse_line(&term.name),
            back: vec![("Meaning".to_owned(), text::parse_line(&term.meaning))],
        };
        let rows = self.pages_in(REFERENCE, revision).flat_map(|page| page.flashcards());
        Ok(self.terms_to_learn(revision)?.map(card).chain(rows).collect())
    }
}
