//! `mcpa-sim`: the window. It carries calls to the engine and keeps time; the rules are the engine's.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod commands;
mod engine;
mod heartbeat;
mod page;

use clap::Parser;
use engine::Engine;
use mcpa_engine::app::data_folder;
use page::Page;
use std::{
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    path::{Path, PathBuf},
    process::ExitCode,
};
use tauri::{AppHandle, Emitter, Manager, WebviewUrl, WebviewWindowBuilder, WindowEvent};

const WINDOW: &str = "main";

/// MCPA Simulator: offline practice for the Model Context Protocol Associate exam.
#[derive(Parser)]
#[command(name = "mcpa-sim", version)]
struct Args {
    /// Where results and banks are kept [default: the platform's data folder]
    #[arg(long, env = "MCPA_DATA_DIR", value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

fn main() -> ExitCode {
    let args = Args::parse();
    #[cfg(target_os = "linux")]
    if let Err(message) = prepare_linux() {
        eprintln!("error: {message}");
        return ExitCode::FAILURE;
    }
    match run(args) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

#[cfg(target_os = "linux")]
fn prepare_linux() -> Result<(), &'static str> {
    if ["DISPLAY", "WAYLAND_DISPLAY"].iter().all(|name| std::env::var_os(name).is_none()) {
        return Err("there is no display to open a window on. `mcpa` works in a terminal.");
    }
    // WebKit starts faster without its GPU renderer, which also leaves windows blank on NVIDIA drivers.
    // Naming a device keeps it from loading the graphics driver only to ask for one.
    const NO_GPU: [(&str, &str); 2] =
        [("WEBKIT_DISABLE_DMABUF_RENDERER", "1"), ("WEBKIT_WEB_RENDER_DEVICE_FILE", "none")];
    if NO_GPU.iter().all(|(name, _)| std::env::var_os(name).is_none()) {
        for (name, value) in NO_GPU {
            #[expect(unsafe_code, reason = "no other thread exists yet")]
            unsafe {
                std::env::set_var(name, value)
            };
        }
    }
    Ok(())
}

fn run(args: Args) -> Result<(), Box<dyn std::error::Error>> {
    let folder = data_folder(args.data_dir)?;
    let mut context = tauri::generate_context!();
    // A second launch raises the window of its own data folder, which it finds by the identifier.
    if !data_folder(None).is_ok_and(|usual| resolved(&usual) == resolved(&folder)) {
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(resolved(&folder));
        context.config_mut().identifier += &format!(".f{hash:x}");
    }
    let engine = Engine::new(folder);
    tauri::Builder::default()
        .plugin(tauri_plugin_single_instance::init(|handle, _, _| raise(handle)))
        .plugin(tauri_plugin_dialog::init())
        .manage(engine.clone())
        .invoke_handler(commands::handler())
        .on_window_event(|window, event| {
            let engine = window.state::<Engine>().inner().clone();
            match event {
                WindowEvent::Focused(false) => {
                    tauri::async_runtime::spawn(async move { engine.with(|app| app.focus_lost()).await });
                }
                WindowEvent::CloseRequested { api, .. }
                    if engine.would_lose_steps() && window.emit("closing", ()).is_ok() =>
                {
                    api.prevent_close()
                }
                _ => {}
            }
        })
        .setup(move |app| {
            let (page, prepare) = Page::new(engine.clone());
            let handle = app.handle().clone();
            // The page goes first, so that it is the one to find an exam that expired meanwhile.
            tauri::async_runtime::spawn(async move {
                prepare.await;
                heartbeat::run(handle, engine).await
            });
            WebviewWindowBuilder::new(app, WINDOW, WebviewUrl::default())
                .title("MCPA Simulator")
                .inner_size(1200.0, 780.0)
                .min_inner_size(900.0, 600.0)
                .prevent_overflow()
                .on_web_resource_request(move |request, response| page.complete(&request, response))
                .on_navigation(|url| {
                    url.scheme() == "tauri"
                        || url.host_str() == Some("tauri.localhost")
                        || url.as_str() == "about:blank"
                })
                .build()?;
            Ok(())
        })
        .run(context)?;
    Ok(())
}

/// One name for a folder however it is spelt, also before it exists.
fn resolved(folder: &Path) -> PathBuf {
    let absolute = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
    let through =
        |existing: &Path| Some(existing.canonicalize().ok()?.join(absolute.strip_prefix(existing).ok()?));
    absolute.ancestors().find_map(through).unwrap_or_else(|| absolute.clone())
}

fn raise(handle: &AppHandle) {
    if let Some(window) = handle.get_webview_window(WINDOW) {
        // A window manager may refuse, and the window is there all the same.
        let _ = window.unminimize().and_then(|()| window.set_focus());
    }
}
