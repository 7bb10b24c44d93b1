//! The engine behind a lock. It opens on first use, so that a failure reaches the page as a message.

use mcpa_engine::{App, Error, Result, bank::import::Monitor};
use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};
use tokio::sync::Notify;

#[derive(Clone)]
pub struct Engine {
    folder: PathBuf,
    app: Arc<Mutex<Option<App>>>,
    /// Outside the lock, which an import holds while it runs.
    pub monitor: Arc<Monitor>,
    /// Wakes the heartbeat, since a call may have brought a deadline nearer.
    pub stirred: Arc<Notify>,
}

impl Engine {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, app: Arc::default(), monitor: Arc::default(), stirred: Arc::default() }
    }

    async fn locked<T: Send + 'static>(
        &self,
        action: impl FnOnce(&Self, &mut Option<App>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let engine = self.clone();
        let task = tauri::async_runtime::spawn_blocking(move || {
            action(&engine, &mut engine.app.lock().unwrap_or_else(PoisonError::into_inner))
        });
        task.await.map_err(|cause| {
            Error::refused(format!("That did not work, through a fault in the app: {cause}"))
        })?
    }

    pub async fn with<T: Send + 'static>(
        &self,
        action: impl FnOnce(&App) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.locked(|engine, slot| {
            let app = match slot {
                Some(app) => app,
                None => {
                    let mut app = App::open(&engine.folder)?;
                    app.monitor = engine.monitor.clone();
                    app.attend()?;
                    slot.insert(app)
                }
            };
            action(app)
        })
        .await
    }

    /// For actions that may move the database file, which must be closed first.
    pub async fn closed<T: Send + 'static>(
        &self,
        action: impl FnOnce(&Path) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.locked(|engine, slot| {
            *slot = None;
            action(&engine.folder)
        })
        .await
    }
}
