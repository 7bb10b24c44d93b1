//! Adding another machine's backup to this one. The logs are united, and what they add up to is worked out again.

use super::{Access, App, Writing, editions::Edition};
use crate::{
    AttemptId, Error, QuestionKey, Result, VersionId,
    bank::{Annotations, identity::Placed},
    content::POOL_ID,
    exam::{attempt::State, draw::Traits, form::Slot},
    store::{
        FolderLock, Reader,
        attempts::Identity,
        banks::{BankRow, Member},
        questions::Encoded,
        results::LoggedAnswer,
    },
    study::milestone::Milestone,
    text::words::count,
};
use serde::Serialize;
use std::{
    collections::{HashMap, HashSet},
    path::PathBuf,
};

const BETWEEN_NOTES: &str = "\n\n— — —\n\n";

/// What a merge adds.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Merged {
    pub attempts: usize,
    /// Everything that is added, in words. It is empty if the backup holds nothing new.
    pub additions: Vec<String>,
    /// What is left out, or stays as it is here.
    pub remarks: Vec<String>,
    /// Where the data from before is; None until the merge is done.
    pub kept: Option<PathBuf>,
}

impl App {
    pub fn merge_offer(&self, file: PathBuf) -> Result<Merged> {
        self.admit(Access::OutsideExam)?;
        self.context
            .load_backup(&file)?
            .read(|theirs| self.store.rehearse(|store| Merge::run(&self.context.writing(store), theirs)))
    }

    pub fn merge(&self, file: PathBuf) -> Result<Merged> {
        self.admit(Access::OutsideExam)?;
        let backup = self.context.load_backup(&file)?;
        let kept = self.store.keep_copy(&FolderLock::wait_for(&self.store.folder)?, "before-merge")?;
        let merged = backup.read(|theirs| self.write(Access::OutsideExam, |app| Merge::run(app, theirs)))?;
        Ok(Merged { kept: Some(kept), ..merged })
    }
}

/// Both texts, unless one holds the other.
fn united_note(ours: &str, theirs: &str) -> String {
    let mut parts: Vec<&str> = ours.split(BETWEEN_NOTES).chain(theirs.split(BETWEEN_NOTES)).collect();
    parts.sort_unstable();
    parts.dedup();
    let is_within_another = |part: &&str| parts.iter().any(|other| other != part && other.starts_with(part));
    parts.iter().copied().filter(|part| !is_within_another(part)).collect::<Vec<_>>().join(BETWEEN_NOTES)
}

/// Both sides without the questions that are identical on both, whose text then need not be read.
fn without_twins(mut ours: Vec<Member>, mut theirs: Vec<&Member>) -> (Vec<Member>, Vec<&Member>) {
    let content = |member: &Member| (member.file.clone(), member.hash);
    let mut unclaimed: HashSet<_> = theirs.iter().copied().map(content).collect();
    ours.retain(|own| !unclaimed.remove(&content(own)));
    theirs.retain(|member| unclaimed.contains(&content(member)));
    (ours, theirs)
}

struct Merge<'a> {
    app: &'a Writing<'a>,
    theirs: &'a Reader<'a>,
    /// From their row numbers to ours.
    questions: HashMap<QuestionKey, QuestionKey>,
    versions: HashMap<VersionId, VersionId>,
    /// How many of each thing were added, in the order in which they were first counted.
    added: Vec<(&'static str, usize)>,
    remarks: Vec<String>,
}

impl<'a> Merge<'a> {
    fn run(app: &'a Writing<'a>, theirs: &'a Reader<'a>) -> Result<Merged> {
        let added = vec![("attempt", 0)];
        let mut merge = Self {
            app,
            theirs,
            questions: HashMap::new(),
            versions: HashMap::new(),
            added,
            remarks: Vec::new(),
        };
        let touched: HashSet<QuestionKey> = theirs.touched_questions()?.into_iter().collect();
        theirs.all_banks()?.iter().try_for_each(|bank| merge.bank(bank, &touched))?;
        merge.attempts()?;
        merge.study()?;
        let additions = merge
            .added
            .iter()
            .filter(|(_, number)| *number > 0)
            .map(|&(noun, number)| count(number, noun))
            .collect();
        Ok(Merged { attempts: merge.added[0].1, additions, remarks: merge.remarks, kept: None })
    }

    fn count(&mut self, noun: &'static str, is_added: bool) {
        match self.added.iter_mut().find(|(known, _)| *known == noun) {
            Some((_, number)) => *number += usize::from(is_added),
            None => self.added.push((noun, is_added.into())),
        }
    }

    fn with_edition<'m, T>(
        &self,
        members: &[&'m Member],
        action: impl FnOnce(&Edition) -> Result<T>,
    ) -> Result<T> {
        let texts =
            members.iter().map(|member| self.theirs.version(member.source)).collect::<Result<Vec<_>>>()?;
        let place = |(member, question): (&&'m Member, _)| Placed { file: &member.file, question };
        action(&Edition { placed: members.iter().zip(&texts).map(place).collect() })
    }

    /// Our bank of that id, which is added if we lack it or have removed it.
    fn own_bank(&mut self, bank: &BankRow, members: &[Member]) -> Result<BankRow> {
        let (app, id) = (self.app, &bank.header.id);
        let live: Vec<&Member> = members.iter().filter(|member| !member.retired).collect();
        match app.store.all_banks()?.into_iter().find(|own| own.header.id == *id) {
            Some(own) if bank.removed => return Ok(own),
            Some(own) if !own.removed => {
                let own_members = app.store.members(own.key)?;
                if !own_members
                    .iter()
                    .filter(|member| !member.retired)
                    .map(|member| member.hash)
                    .eq(live.iter().map(|member| member.hash))
                {
                    self.remarks.push(format!(
                        "The bank \"{}\" differs in the backup. This computer's stays.",
                        own.title()
                    ));
                }
                return Ok(own);
            }
            _ => {}
        }
        let key = app.store.save_bank(&bank.header, &bank.choices, false)?;
        let before = app.store.members(key)?;
        self.with_edition(&live, |edition| {
            app.save_edition(key, edition, &app.predecessors(&before, edition)?, &[])
        })?;
        let own = BankRow { key, ..bank.clone() };
        app.store.update_bank(&own)?;
        self.count("bank", !bank.removed);
        Ok(own)
    }

    fn bank(&mut self, bank: &BankRow, touched: &HashSet<QuestionKey>) -> Result<()> {
        let (app, members) = (self.app, self.theirs.members(bank.key)?);
        let own = if bank.built_in { app.store.bank(POOL_ID)? } else { self.own_bank(bank, &members)? };
        let own_members = if bank.built_in { app.built_in_members()? } else { app.store.members(own.key)? };
        let (touched, untouched): (Vec<&Member>, Vec<&Member>) =
            members.iter().partition(|member| touched.contains(&member.key));
        if touched.is_empty() {
            return Ok(());
        }
        // The untouched questions claim their places too, or a look-alike of theirs would.
        let (own_members, rivals) =
            if bank.built_in { (own_members, Vec::new()) } else { without_twins(own_members, untouched) };
        let keys = self.with_edition(&[touched.as_slice(), &rivals].concat(), |edition| {
            let found = if bank.built_in {
                edition.by_id(&own_members)
            } else {
                app.predecessors(&own_members, edition)?
            };
            // A question that our edition lacks is kept as a retired one, for the sake of its results.
            let add_retired = |at: usize| {
                let Placed { file, question } = edition.placed[at];
                let (version, traits) = (
                    app.store.add_version(&Encoded::new(question))?,
                    app.store.traits_id(&Traits::of(question))?,
                );
                let key = app.store.add_question((own.key, file, 0), question, version, traits)?;
                app.store.retire_question(key).map(|()| key)
            };
            (0..touched.len())
                .map(|at| found[at].map_or_else(|| add_retired(at), |own| Ok(own.key)))
                .collect::<Result<Vec<_>>>()
        })?;
        touched.iter().zip(keys).try_for_each(|(member, key)| self.question(member, key))
    }

    fn question(&mut self, member: &Member, key: QuestionKey) -> Result<()> {
        let (app, theirs) = (self.app, self.theirs.question(member.key)?);
        let ours = app.store.question(key)?;
        self.questions.insert(member.key, key);
        self.count("seen question", ours.seen_at.is_none() && theirs.seen_at.is_some());
        if let Some(at) = theirs.seen_at.filter(|&at| Some(at) > ours.seen_at) {
            app.store.mark_seen([key], at)?;
        }
        let (before, other) = (&ours.annotations, &theirs.annotations);
        let united = Annotations {
            bookmarked: before.bookmarked || other.bookmarked,
            reported: before.reported || other.reported,
            note: united_note(&before.note, &other.note),
        };
        self.count("note", united.note != before.note);
        self.count("bookmark", united.bookmarked != before.bookmarked);
        self.count("left-out question", united.reported != before.reported);
        if united != *before {
            app.store.save_annotations(key, &united)?;
        }
        if theirs.correction.is_empty() || theirs.correction == ours.correction {
            return Ok(());
        }
        if ours.correction.is_empty() {
            app.reword(key, ours.source, &app.store.version(ours.source)?, theirs.correction)?;
            self.count("edited question", true);
        } else {
            self.remarks.push(format!(
                "Your edit of question {} differs in the backup. This computer's stays.",
                member.id
            ));
        }
        Ok(())
    }

    fn attempts(&mut self) -> Result<()> {
        let store = self.app.store;
        let mut ours: HashMap<String, Vec<Identity>> = HashMap::new();
        store.identities()?.into_iter().for_each(|own| ours.entry(own.uid.clone()).or_default().push(own));
        for identity in self.theirs.identities()? {
            let namesakes = ours.get(&identity.uid).map_or(&[][..], Vec::as_slice);
            match identity.state {
                State::Printed if namesakes.is_empty() => {
                    self.copy_attempt(&identity)?;
                    self.count("printed exam", true);
                }
                State::Printed => {}
                State::Open => {
                    let title = self
                        .theirs
                        .attempt(identity.id)?
                        .map(|attempt| attempt.terms.title)
                        .unwrap_or_default();
                    self.remarks.push(format!("\"{title}\" is unfinished in the backup, and is left out."));
                }
                State::Finished => match namesakes.iter().find(|own| own.is_same_as(&identity)) {
                    Some(own) => self.unite_attempt(identity.id, own.id)?,
                    None => {
                        let mut unscored = namesakes.iter().filter(|own| own.state == State::Printed);
                        unscored.try_for_each(|paper| store.delete_attempt(paper.id))?;
                        self.copy_attempt(&identity)?;
                        self.count("attempt", true);
                    }
                },
            }
        }
        store.interleave_histories()
    }

    fn own_slot(&mut self, slot: &Slot) -> Result<Slot> {
        let question = *self
            .questions
            .get(&slot.question)
            .ok_or_else(|| Error::damaged("an attempt has lost a question"))?;
        let version = match self.versions.get(&slot.version) {
            Some(known) => *known,
            None => {
                self.app.store.version_of(question, &Encoded::new(&self.theirs.version(slot.version)?))?
            }
        };
        self.versions.insert(slot.version, version);
        Ok(Slot { question, version, ..slot.clone() })
    }

    fn copy_attempt(&mut self, identity: &Identity) -> Result<()> {
        let (store, theirs) = (self.app.store, self.theirs);
        let Some(mut attempt) = theirs.attempt(identity.id)? else { return Ok(()) };
        attempt.slots = attempt.slots.iter().map(|slot| self.own_slot(slot)).collect::<Result<_>>()?;
        let id = store.add_attempt(&attempt, &identity.uid, identity.started_at)?;
        let Some(finished_at) = identity.finished_at else { return Ok(()) };
        store.append_steps(id, &theirs.steps(identity.id)?)?;
        for logged in theirs.answers(identity.id)? {
            store.log_answer(id, &LoggedAnswer { slot: self.own_slot(&logged.slot)?, ..logged })?;
        }
        let conduct = theirs.conduct(identity.id)?;
        store.finish_attempt(id, finished_at, conduct.ended_by, conduct.blanks_excused)?;
        store.set_excluded(id, theirs.finished(identity.id)?.excluded)?;
        self.app.count_answers(id)
    }

    /// An attempt that both machines have may since have been left out or regraded on one.
    fn unite_attempt(&mut self, their_id: AttemptId, id: AttemptId) -> Result<()> {
        let store = self.app.store;
        let (ours, theirs) = (store.finished(id)?, self.theirs.finished(their_id)?);
        self.count("left-out attempt", theirs.excluded && !ours.excluded);
        store.set_excluded(id, ours.excluded || theirs.excluded)?;
        if theirs.regraded.is_none() && ours.regraded.is_none() {
            return Ok(());
        }
        for (mut own, other) in store.answers(id)?.into_iter().zip(self.theirs.answers(their_id)?) {
            if own.answered.regrade.is_none() && other.answered.regrade.is_some() {
                own.answered.regrade = other.answered.regrade;
                store.log_answer(id, &own)?;
                self.count("regraded answer", true);
            }
        }
        self.app.count_answers(id)
    }

    fn study(&mut self) -> Result<()> {
        let (app, store) = (self.app, self.app.store);
        let ours = store.milestones()?;
        for (milestone, at) in
            self.theirs.milestones()?.into_iter().filter(|(milestone, _)| !ours.contains_key(milestone))
        {
            store.set_milestone(&milestone, Some(at))?;
            self.count("finished lesson", matches!(milestone, Milestone::Read { .. }));
            self.count("tick", matches!(milestone, Milestone::Ticked { .. } | Milestone::Changes));
        }
        for ((flashcard, revision), rating) in self.theirs.ratings()? {
            self.count("flashcard rating", store.log_rating(&flashcard, &revision, rating)?);
        }
        let zone = app.world.zone();
        for log in store.ratings()?.chunk_by(|a, b| a.0 == b.0) {
            let (flashcard, revision) = &log[0].0;
            store.save_card(
                flashcard,
                revision,
                log.iter().fold(None, |card, (_, rating)| Some(rating.apply(card, &zone))),
            )?;
        }
        store
            .answered_questions()?
            .iter()
            .try_for_each(|(question, revision)| app.rebuild_card(*question, revision))
    }
}
