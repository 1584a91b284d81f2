//! The processor.

use std::process::Command;

/// Its name, where the system tells it.
pub fn cpu_name() -> Option<String> {
    let name = if cfg!(target_os = "macos") {
        let answer =
            Command::new("sysctl").args(["-n", "machdep.cpu.brand_string"]).output().ok()?;
        String::from_utf8(answer.stdout).ok()?
    } else {
        let info = std::fs::read_to_string("/proc/cpuinfo").ok()?;
        info.lines().find(|line| line.starts_with("model name"))?.split_once(':')?.1.to_owned()
    };
    Some(name.trim().to_owned()).filter(|name| !name.is_empty())
}
