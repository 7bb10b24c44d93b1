//! The same window around a page with one heading, which is as quick as a launch can be. Run by `scripts/bench`.

use tauri::{WebviewUrl, WebviewWindowBuilder, http::Response};

/// Large enough for the timer to tell it from an empty window.
const PAGE: &[u8] = b"<!doctype html><h1 style='font: 96px sans-serif'>MCPA Simulator</h1>";

fn main() -> tauri::Result<()> {
    tauri::Builder::default()
        .register_uri_scheme_protocol("page", |_, _| {
            Response::builder().header("Content-Type", "text/html").body(PAGE).unwrap_or_default()
        })
        .setup(|app| {
            WebviewWindowBuilder::new(app, "main", WebviewUrl::CustomProtocol("page://localhost".parse()?))
                .inner_size(1200.0, 780.0)
                .build()?;
            Ok(())
        })
        .run(tauri::generate_context!())
}
