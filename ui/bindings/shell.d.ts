/** The window's own commands, beside the engine's. */
interface ShellCalls {
  call: { takes: { name: string; arguments: object }; gives: unknown };
  choose_destination: { takes: { document: E.Export }; gives: string | null };
  choose_source: { takes: { folder: boolean }; gives: string | null };
  open_link: { takes: { url: string }; gives: null };
  open_pdf: { takes: { path: string }; gives: null };
  set_fullscreen: { takes: { on: boolean }; gives: null };
  import_progress: { takes: object; gives: [number, number] };
  cancel_import: { takes: object; gives: null };
  restore: { takes: { file: string }; gives: string };
  reset: { takes: object; gives: string };
}

interface ShellEvents {
  tick: E.Tick;
  /** Another program has written to the database. */
  outside: null;
  trouble: E.Failure;
  "tauri://drag-drop": { paths: string[] };
}

interface Window {
  __TAURI__: {
    core: { invoke<T>(command: string, args: object): Promise<T> };
    event: { listen<T>(name: string, handle: (event: { payload: T }) => void): Promise<unknown> };
  };
}
