//! Bringing a new edition of a bank into the database, so that each question keeps its history.

use super::{Reading, Writing};
use crate::{
    QuestionKey, Result, VersionId,
    bank::{
        Question,
        correction::Correction,
        identity::{Placed, continuations, own_id},
    },
    exam::draw::Traits,
    import::{self, ImportOptions, Parsed},
    store::{
        BankKey,
        banks::Member,
        questions::{Encoded, QuestionRow},
    },
};
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use serde::Serialize;

const CONTENT_FINGERPRINT: &str = "content";

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Changes {
    pub added: usize,
    pub updated: usize,
    pub unchanged: usize,
    pub removed: usize,
}

/// The questions that are coming in.
pub(super) struct Edition<'a> {
    pub placed: Vec<Placed<'a>>,
}

impl<'a> Edition<'a> {
    pub fn of(parsed: &'a Parsed) -> Self {
        let place =
            |(at, question)| Placed { file: parsed.files.get::<usize>(at).map_or("", |file| file), question };
        Self { placed: parsed.bank.questions.iter().enumerate().map(place).collect() }
    }

    /// Another thread encodes the next few while these are saved, which takes a fifth off a large import.
    fn with_encoded<T>(&self, save: impl FnOnce(&mut dyn Iterator<Item = Encoded>) -> T) -> T {
        const BATCH: usize = 250;
        let encode =
            |batch: &[Placed]| batch.iter().map(|placed| Encoded::new(placed.question)).collect::<Vec<_>>();
        std::thread::scope(|scope| {
            let (sender, receiver) = std::sync::mpsc::sync_channel(4);
            // It stops early, with nothing to report, if saving does.
            scope.spawn(move || self.placed.chunks(BATCH).all(|batch| sender.send(encode(batch)).is_ok()));
            save(&mut receiver.into_iter().flatten())
        })
    }

    /// For built-in questions, whose id is their identity through any rewording.
    pub fn by_id<'m>(&self, members: &'m [Member]) -> Vec<Option<&'m Member>> {
        let by_id: HashMap<&String, &Member> =
            members.iter().rev().map(|member| (&member.id, member)).collect();
        self.placed.iter().map(|placed| by_id.get(&placed.question.id).copied()).collect()
    }
}

impl Reading<'_> {
    pub(super) fn is_content_current(&self) -> Result<bool> {
        Ok(self.store.setting(CONTENT_FINGERPRINT)? == Some(self.content.fingerprint.clone().into()))
    }

    /// The live ones first. A question may move between the pool and the diagnostic.
    pub(super) fn built_in_members(&self) -> Result<Vec<Member>> {
        let mut members = Vec::new();
        for bank in self.store.all_banks()?.iter().filter(|bank| bank.built_in) {
            members.extend(self.store.members(bank.key)?);
        }
        members.sort_by_key(|member| member.retired);
        Ok(members)
    }

    /// For each question of the edition, the member that it continues.
    pub(super) fn predecessors<'m>(
        &self,
        members: &'m [Member],
        edition: &Edition,
    ) -> Result<Vec<Option<&'m Member>>> {
        if members.is_empty() {
            return Ok(vec![None; edition.placed.len()]);
        }
        let hashes: Vec<_> =
            edition.placed.par_iter().map(|placed| Encoded::new(placed.question).hash).collect();
        // Most questions of an update are unchanged, and their hash tells so without reading them.
        let mut unclaimed: HashMap<_, &Member> =
            members.iter().rev().map(|member| ((member.file.as_str(), member.hash), member)).collect();
        let mut found: Vec<Option<&Member>> = edition
            .placed
            .iter()
            .zip(hashes)
            .map(|(placed, hash)| unclaimed.remove(&(placed.file, hash)))
            .collect();
        let open: Vec<usize> = (0..found.len()).filter(|&at| found[at].is_none()).collect();
        if open.is_empty() {
            return Ok(found);
        }
        let claimed: HashSet<QuestionKey> = found.iter().flatten().map(|member| member.key).collect();
        let rest: Vec<&Member> = members.iter().filter(|member| !claimed.contains(&member.key)).collect();
        let texts =
            rest.iter().map(|member| self.store.version(member.source)).collect::<Result<Vec<_>>>()?;
        let earlier: Vec<Placed> = rest
            .iter()
            .zip(&texts)
            .map(|(member, question)| Placed { file: &member.file, question })
            .collect();
        let later: Vec<Placed> = open.iter().map(|&at| edition.placed[at]).collect();
        for (at, continued) in open.into_iter().zip(continuations(&earlier, &later)) {
            found[at] = continued.map(|old| rest[old]);
        }
        Ok(found)
    }
}

impl Writing<'_> {
    /// Built-in banks live in the database like any other, and are renewed when a release changes them.
    pub(super) fn install_content(&self) -> Result<()> {
        if self.is_content_current()? {
            return Ok(());
        }
        for parsed in import::built_in(&self.content)? {
            let bank = self.store.save_bank(&parsed.bank.header, &ImportOptions::default(), true)?;
            let (edition, members) = (Edition::of(&parsed), self.built_in_members()?);
            self.save_edition(bank, &edition, &edition.by_id(&members), &[])?;
        }
        self.store.save_setting(CONTENT_FINGERPRINT, &self.content.fingerprint)
    }

    /// Absent questions are retired; skipped ones keep their previous version.
    pub(super) fn save_edition(
        &self,
        bank: BankKey,
        edition: &Edition,
        predecessors: &[Option<&Member>],
        skipped: &[import::Skipped],
    ) -> Result<Changes> {
        let (before, mut changes) = (self.store.members(bank)?, Changes::default());
        let stays: HashSet<QuestionKey> = before.iter().map(|member| member.key).collect();
        let mut known_traits = HashMap::default();
        edition.with_encoded(|encoded| {
            for (position, (Placed { file, question }, encoded)) in
                edition.placed.iter().zip(encoded).enumerate()
            {
                self.monitor.advance(position, edition.placed.len())?;

                let Some(old) = predecessors[position] else {
                    let traits = Traits::of(question);
                    let traits_id = match known_traits.get(&traits) {
                        Some(known) => *known,
                        None => *known_traits.entry(traits.clone()).or_insert(self.store.traits_id(&traits)?),
                    };
                    self.store.add_question(
                        (bank, file, position),
                        question,
                        self.store.add_version(&encoded)?,
                        traits_id,
                    )?;
                    changes.added += 1;
                    continue;
                };
                if old.retired || old.position != position || old.file != *file || !stays.contains(&old.key) {
                    self.store.place_question(old.key, bank, file, position)?;
                }
                if old.hash != encoded.hash {
                    self.reword(
                        old.key,
                        self.store.add_version(&encoded)?,
                        question,
                        self.store.question(old.key)?.correction,
                    )?;
                }
                match old {
                    Member { retired: true, .. } => changes.added += 1,
                    _ if old.hash == encoded.hash => changes.unchanged += 1,
                    _ => changes.updated += 1,
                }
            }
            Ok::<_, crate::Error>(())
        })?;
        let continued: HashSet<QuestionKey> =
            predecessors.iter().flatten().map(|member| member.key).collect();
        // Without an id, it is a whole file of a folder that could not be read.
        let skipped: HashSet<(&str, Option<&str>)> = skipped
            .iter()
            .filter(|item| item.id.is_some() || item.file.as_deref() == Some(&item.place))
            .map(|item| (item.file.as_deref().unwrap_or_default(), item.id.as_deref()))
            .collect();
        for absent in before.iter().filter(|member| !member.retired && !continued.contains(&member.key)) {
            if ![Some(own_id(&absent.file, &absent.id)), None]
                .iter()
                .any(|id| skipped.contains(&(&absent.file, *id)))
            {
                self.store.retire_question(absent.key)?;
                changes.removed += 1;
            }
        }
        self.store.count_bank(bank)?;
        Ok(changes)
    }

    /// Puts a bank's version in use with the user's correction on top, and says why if that does not fit.
    pub(super) fn reword(
        &self,
        key: QuestionKey,
        source: VersionId,
        original: &Question,
        correction: Correction,
    ) -> Result<Option<String>> {
        let (in_use, conflict) = correction
            .apply(original)
            .map_or_else(|why| (original.clone(), Some(why)), |corrected| (corrected, None));
        let version =
            if in_use == *original { source } else { self.store.add_version(&Encoded::new(&in_use))? };
        let row = QuestionRow { source, version, correction, conflict, ..self.store.question(key)? };
        self.store.save_wording(key, &row, &in_use)?;
        Ok(row.conflict)
    }
}
