//! Reads the clock every few seconds and at the deadline, and tells the page what it finds.

use crate::engine::Engine;
use mcpa_engine::app::sitting::Tick;
use std::time::Duration;
use tauri::{AppHandle, Emitter};

const BEAT: Duration = Duration::from_secs(2);

pub async fn run(handle: AppHandle, engine: Engine) {
    let mut known_writes = None;
    let indexer = engine.clone();
    tauri::async_runtime::spawn(async {
        tokio::time::sleep(BEAT).await;
        index(indexer).await
    });
    loop {
        let mut wait = BEAT;
        // Sending fails only while the window closes.
        let _ = match engine.with(|app| Ok((app.tick()?, app.outside_writes()?))).await {
            Ok((tick, writes)) => {
                if let Tick::Running { pulse } = &tick
                    && let Some(left) = pulse.remaining_ms
                {
                    wait = wait.min(Duration::from_millis(left.unsigned_abs() + 1));
                }
                if known_writes.replace(writes).is_some_and(|known| known != writes) {
                    let _ = handle.emit("outside", ());
                }
                if matches!(tick, Tick::Idle) { Ok(()) } else { handle.emit("tick", tick) }
            }
            Err(error) => handle.emit("trouble", error),
        };
        tokio::select! { () = tokio::time::sleep(wait) => {}, () = engine.stirred.notified() => {} }
    }
}

/// Fills the search index in small pieces, with pauses in which the user's own calls go first.
pub async fn index(engine: Engine) {
    const PAUSE: Duration = Duration::from_millis(25);
    loop {
        tokio::time::sleep(PAUSE).await;
        // A search does whatever is left undone.
        if !engine.with(|app| app.index_some()).await.unwrap_or(false) {
            return;
        }
    }
}
