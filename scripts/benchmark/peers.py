"""Compares MCPA Simulator with Anki and ReportLab, on the data that the `bench` example left in a folder.

Usage: peers.py WORK_FOLDER BINARY_FOLDER
"""

import json
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import time
from importlib.metadata import version
from pathlib import Path

HERE = Path(__file__).parent
RUNS = 15
PREVIOUS_RELEASE = HERE / "../../tests/fixtures/releases/0.2.0/mcpa.db"
AS_OUR_SHELL_SETS = "WEBKIT_DISABLE_DMABUF_RENDERER=1 WEBKIT_WEB_RENDER_DEVICE_FILE=none"


def measure(command: list[str]) -> tuple[float, float, bytes]:
    """Milliseconds, peak MiB and output of a whole process."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.PIPE)
    output = process.stdout.read() if process.stdout else b""
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit(f"failed: {command}")
    return (time.perf_counter() - start) * 1000, usage.ru_maxrss / 1024, output


def peer(*arguments: object) -> list[str]:
    return [sys.executable, str(HERE / "peer_tasks.py"), *map(str, arguments)]


def row(what: str, ours: float, theirs: float, unit: str = "ms") -> None:
    print(f"| {what} | {ours:,.0f} {unit} | {theirs:,.0f} {unit} | {theirs / ours:.1f}x |", flush=True)


def launches(work: Path, binaries: Path) -> dict[str, dict[str, float]]:
    measure(peer("anki-profile", work / "anki"))
    # Chromium's sandbox refuses to start as root.
    flags = "QTWEBENGINE_DISABLE_SANDBOX=1 " if os.geteuid() == 0 else ""
    ours = shlex.join([str(binaries / "mcpa-sim"), "--data-dir"])
    empty = f"folder=$(mktemp -d -p {shlex.quote(str(work))}) && "
    commands = {
        "new": f"{ours} {shlex.quote(str(work / 'new'))}",
        "heavy": f"{ours} {shlex.quote(str(work / 'heavy'))}",
        "first": f'{empty} {ours} "$folder"',
        "upgrade": f'{empty} cp {shlex.quote(str(PREVIOUS_RELEASE))} "$folder" && {ours} "$folder"',
        "heading": f"{AS_OUR_SHELL_SETS} {shlex.quote(str(binaries / 'examples/one-heading'))}",
        "anki": flags + shlex.join([str(Path(sys.executable).parent / "anki"), "-b", str(work / "anki")]),
    }
    timer = [sys.executable, str(HERE / "time_window.py"), "--runs", str(RUNS), *map("=".join, commands.items())]
    found: dict[str, dict[str, float]] = json.loads(measure(timer)[2])
    return found


def launch_rows(found: dict[str, dict[str, float]]) -> None:
    for user in ("new", "heavy"):
        row(f"Launch to Home, {user} user, against Anki", found[user]["readyMs"], found["anki"]["readyMs"])
        row(f"Memory then, {user} user", found[user]["pssMib"], found["anki"]["pssMib"], "MiB")


def launch_note(found: dict[str, dict[str, float]]) -> None:
    def against(name: str, base: str) -> str:
        return f"{found[name]['readyMs'] / found[base]['readyMs']:.2f}"

    print(
        f"\nA launch takes {against('new', 'heading')} times as long as a page with one heading"
        f" ({found['heading']['readyMs']} ms, {found['heading']['pssMib']} MiB)."
        f" The first launch takes {against('first', 'new')} times an ordinary one,"
        f" and the first after an upgrade {against('upgrade', 'new')} times."
    )


def reports(work: Path, mcpa: str) -> None:
    pdf, text = work / "report.pdf", work / "report.txt"
    ours = [mcpa, "--data-dir", str(work / "sat"), "report", "1", "--full", "--force", "-o", str(pdf)]
    measure(ours)
    subprocess.run(["pdftotext", str(pdf), str(text)], check=True)
    pairs = [(measure(ours)[0], measure(peer("reportlab", text, work / "peer.pdf"))[0]) for _ in range(RUNS)]
    row("Full 60-question PDF, against ReportLab", *map(statistics.median, zip(*pairs)))


def imports(work: Path, mcpa: str) -> None:
    def ours(name: str) -> tuple[float, float]:
        shutil.rmtree(work / "target", ignore_errors=True)
        shutil.copytree(work / "new", work / "target")
        return measure([mcpa, "--data-dir", str(work / "target"), "bank", "import", str(work / name)])[:2]

    def anki() -> float:
        shutil.rmtree(work / "collection", ignore_errors=True)
        return float(measure(peer("anki-import", work / "large.csv", work / "collection"))[2])

    runs = [(*ours("large.csv"), *ours("small.csv"), anki()) for _ in range(RUNS)]
    large_ms, large_mib, small_ms, small_mib, anki_ms = map(statistics.median, zip(*runs))
    size = (work / "large.csv").stat().st_size / 2**20
    row(f"Import of 50,000 rows ({size:.0f} MiB), against Anki's importer", large_ms, anki_ms)
    print(
        f"\nTen times the file takes {large_ms / small_ms:.1f} times the time and {large_mib / small_mib:.1f} times the memory."
    )


def main() -> None:
    work, binaries = map(Path, sys.argv[1:])
    print(f"\nAnki {version('aqt')}, ReportLab {version('reportlab')}\n")
    print("| What | Ours | Peer | Ratio |\n|---|---:|---:|---:|")
    launched = launches(work, binaries)
    launch_rows(launched)
    reports(work, str(binaries / "mcpa"))
    imports(work, str(binaries / "mcpa"))
    launch_note(launched)


if __name__ == "__main__":
    main()
