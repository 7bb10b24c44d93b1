//! `mcpa topics`, `lesson` and `walkthrough`.

use crate::output::{BOLD, DIM, GOOD, Output, PLAIN};
use mcpa_engine::{
    App, Result,
    app::course::TopicView,
    study::milestone::Milestone,
    text::{self, Block},
};

pub fn topics(app: &App, revision: Option<String>, out: &mut Output) -> Result<()> {
    let topics = app.topics(revision)?;
    let rows = topics.iter().map(|TopicView { entry: topic, state, .. }| {
        let read = if topic.read { "yes" } else { "" };
        vec![topic.id.clone(), format!("{state:?}").to_lowercase(), read.to_owned(), topic.title.clone()]
    });
    out.either(&topics, |out| out.table(&["Topic", "State", "Read", "Title"], rows))
}

pub fn lesson(
    app: &App,
    topic: String,
    revision: Option<&str>,
    mark_read: bool,
    out: &mut Output,
) -> Result<()> {
    let lesson = app.lesson_text(&topic, revision)?;
    if mark_read {
        app.set_milestone(Milestone::Read { topic }, true)?;
    }
    out.either(&lesson, |out| {
        out.line(BOLD, &lesson.title);
        text::parse(&lesson.text).iter().for_each(|block| {
            out.gap();
            print_block(block, out);
        });
    })
}

fn print_block(block: &Block, out: &mut Output) {
    let plain = text::plain(std::slice::from_ref(block));
    match block {
        Block::Heading { .. } => out.line(BOLD, &plain),
        Block::Code { .. } => plain.lines().for_each(|line| out.line(PLAIN, &format!("    {line}"))),
        Block::List { start, items } => {
            for (at, item) in items.iter().enumerate() {
                out.hanging(PLAIN, &format!("{} ", text::list_marker(*start, at)), &text::plain(item));
                let Some(Block::Paragraph { spans }) = item.first() else { continue };
                spans
                    .iter()
                    .filter_map(|span| span.link.as_ref())
                    .for_each(|link| out.line(DIM, &format!("  {link}")));
            }
        }
        Block::Table { head, rows } => {
            for (style, row) in [(BOLD, head)].into_iter().chain(rows.iter().map(|row| (PLAIN, row))) {
                out.columns(style, &row.iter().map(|cell| text::line_text(cell)).collect::<Vec<_>>());
            }
        }
        Block::Paragraph { .. } | Block::Quote { .. } => out.hanging(PLAIN, "", &plain),
    }
}

pub fn walkthroughs(app: &App, out: &mut Output) -> Result<()> {
    let entries = app.walkthroughs()?;
    let rows = entries.iter().map(|entry| vec![entry.id.clone(), entry.title.clone()]);
    out.either(&entries, |out| out.table(&["Walkthrough", "Title"], rows))
}

pub fn walkthrough(app: &App, id: &str, revision: Option<&str>, out: &mut Output) -> Result<()> {
    let transcript = app.transcript(id, revision)?;
    out.either(&transcript, |out| {
        out.line(BOLD, &format!("{} · MCP {}", transcript.title, transcript.revision));
        let origin = if transcript.exchange.recorded {
            "Recorded from a real client and server."
        } else {
            "Written from the specification, not recorded."
        };
        out.line(DIM, &format!("{origin} Lines to look at start with >."));
        for (step, number) in transcript.exchange.steps.iter().zip(1..) {
            out.gap();
            out.line(BOLD, &format!("{number}. {} → {}: {}", step.from, step.to, step.label));
            out.hanging(PLAIN, "", &text::plain(&text::parse(&step.note)));
            for line in step.wire() {
                let (style, lead) = if line.marked { (GOOD, '>') } else { (PLAIN, ' ') };
                out.line(style, &format!("  {lead} {}", text::line_text(&line.spans)));
            }
        }
    })
}
