//! What a comparison records about how it was run.

use std::ffi::OsString;

use itertools::Itertools;

use crate::cli::session::LimitArgs;
use crate::lab::compare::{Host, Protocol};
use crate::os::cpu_name;
use crate::puzzle::Budget;
use crate::report::Setting;

/// The machine, the command and the limits of a run, of which `jobs` share the memory. A limit that
/// the user did not set comes from `defaults`.
pub fn describe(
    arguments: &[OsString],
    limits: &LimitArgs,
    jobs: usize,
    defaults: &Budget,
) -> Setting {
    let arguments = arguments.iter().skip(1).map(|word| shell_word(&word.to_string_lossy()));
    Setting {
        version: env!("CARGO_PKG_VERSION"),
        cpu: cpu_name().unwrap_or_else(|| std::env::consts::ARCH.to_owned()),
        command: format!("puzzlelab {}", arguments.format(" ")),
        seed: limits.seed,
        timeout_seconds: limits.timeout.map_or(f64::MAX, |timeout| timeout.as_secs_f64().max(1e-9)),
        max_memory: limits.max_memory.map_or(defaults.memory, |size| size.0) / jobs as u64,
        threads: limits.threads.map_or(defaults.threads, usize::from),
    }
}

/// The `protocol` with the limits. The default memory limit is left out, as it is never twice the same.
pub fn with_limits(protocol: Protocol, limits: &LimitArgs, setting: &Setting) -> Protocol {
    protocol
        .with("--seed", setting.seed)
        .with("--timeout", setting.timeout_seconds)
        .with("--threads", setting.threads)
        .with("--max-memory", limits.max_memory.iter().map(|size| size.0).format(""))
}

/// The part of `setting` that a resumed study may change.
pub fn host(setting: &Setting) -> Host {
    let Setting { version, cpu, max_memory, .. } = setting.clone();
    Host { version: version.to_owned(), cpu, max_memory }
}

/// The setting of runs on several `hosts`: all their versions and processors, and the least memory.
pub fn across(hosts: &[Host], setting: &Setting) -> Setting {
    let Some(max_memory) = hosts.iter().map(|host| host.max_memory).min() else {
        return setting.clone();
    };
    let all = |text: fn(&Host) -> &str| hosts.iter().map(text).unique().join("; ");
    let (version, cpu) = (all(|host| &host.version).leak(), all(|host| &host.cpu));
    Setting { version, cpu, max_memory, ..setting.clone() }
}

/// An argument as a shell would need it.
fn shell_word(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_.,/:@+=".contains(c);
    match !word.is_empty() && word.chars().all(is_plain) {
        true => word.to_owned(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}
