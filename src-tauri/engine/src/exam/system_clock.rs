//! The machine's own clocks. `std::time::Instant` will not do: it stops during suspend on Linux and macOS.

use super::clock::Moment;
use std::sync::LazyLock;

pub fn now() -> Moment {
    static BOOT_ID: LazyLock<Option<String>> = LazyLock::new(boot_id);
    let boot_ms = since_boot_ms();
    Moment {
        wall_ms: jiff::Timestamp::now().as_millisecond(),
        boot_ms: boot_ms.unwrap_or(0),
        boot_id: boot_ms.and(BOOT_ID.clone()),
    }
}

#[cfg(unix)]
fn since_boot_ms() -> Option<i64> {
    use rustix::time::{ClockId, clock_gettime};
    #[cfg(target_os = "linux")]
    let time = clock_gettime(ClockId::Boottime);
    // On macOS this is the clock that goes on during sleep.
    #[cfg(not(target_os = "linux"))]
    let time = clock_gettime(ClockId::Monotonic);
    std::time::Duration::try_from(time).ok()?.as_millis().try_into().ok()
}

#[cfg(windows)]
fn since_boot_ms() -> Option<i64> {
    uptime_lib::get().ok()?.as_millis().try_into().ok()
}

#[cfg(not(any(windows, target_os = "macos")))]
fn boot_id() -> Option<String> {
    Some(std::fs::read_to_string("/proc/sys/kernel/random/boot_id").ok()?.trim().to_owned())
}

#[cfg(target_os = "macos")]
fn boot_id() -> Option<String> {
    use sysctl::Sysctl;
    sysctl::Ctl::new("kern.bootsessionuuid").ok()?.value_string().ok()
}

#[cfg(windows)]
fn boot_id() -> Option<String> {
    let key = windows_registry::LOCAL_MACHINE
        .open(r"SYSTEM\CurrentControlSet\Control\Session Manager\Memory Management\PrefetchParameters")
        .ok()?;
    // The number counts boots, so two machines can share it.
    Some(format!("{}-{}", std::env::var("COMPUTERNAME").ok()?, key.get_u32("BootId").ok()?))
}
