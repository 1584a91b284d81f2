//! Starts a browser, and speaks WebDriver BiDi to it on the loopback interface.

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::time::Duration;
use std::{env, fs, io, thread};

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

const CHROMIUM_FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run \
    --disable-background-networking --disable-component-update --disable-sync";
/// After this long without a reply, the browser has hung.
const PATIENCE: Duration = Duration::from_secs(300);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Make {
    Chromium,
    Firefox,
}

/// The colours that the system asks for. Both browsers number them like this.
#[derive(Clone, Copy, Debug)]
pub enum Scheme {
    Dark = 0,
    Light = 1,
}

pub struct Driver {
    socket: WebSocket<TcpStream>,
    calls: u64,
    /// The events that came between the replies.
    pub events: Vec<Value>,
    _processes: ProcessGroup,
}

/// A process, which is killed with all that it has started.
struct ProcessGroup(Child);

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // SAFETY: kill takes only numbers, and the group is that of a child that is not yet reaped.
        unsafe { libc::kill(-(self.0.id() as i32), libc::SIGKILL) };
        let _ = self.0.wait();
    }
}

impl Driver {
    /// Starts a browser that keeps all its files in `home`.
    pub fn start(make: Make, scheme: Scheme, home: &Path) -> Self {
        let (mut command, capabilities) = match make {
            Make::Chromium => chromium(scheme, home),
            Make::Firefox => firefox(scheme, home),
        };
        let (said, writer) = io::pipe().unwrap();
        command.stdout(writer.try_clone().unwrap()).stderr(writer);
        let child = command.env("HOME", home).env("TMPDIR", home).process_group(0).spawn();
        let processes = ProcessGroup(child.unwrap_or_else(|error| panic!("{command:?}: {error}")));
        drop(command);

        let mut lines = BufReader::new(said).lines().map_while(Result::ok);
        let port = lines.find_map(|line| port_in(&line)).expect("the browser names its port");
        thread::spawn(move || lines.for_each(drop));
        let stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let (socket, _) =
            tungstenite::client(format!("ws://127.0.0.1:{port}/session"), stream).unwrap();

        let mut driver = Driver { socket, calls: 0, events: Vec::new(), _processes: processes };
        driver.call("session.new", json!({"capabilities": {"alwaysMatch": capabilities}}));
        driver
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let request = json!({"id": self.calls, "method": method, "params": params});
        self.socket.send(Message::text(request.to_string())).unwrap();
        loop {
            let mut message = self.receive();
            if message["id"] == self.calls {
                assert_eq!(message["type"], "success", "{request}: {message}");
                return message["result"].take();
            }
            self.events.push(message);
        }
    }

    /// Waits until `events` has one that `is_awaited`.
    pub fn wait_for(&mut self, is_awaited: impl Fn(&Value) -> bool) {
        while !self.events.iter().any(&is_awaited) {
            let event = self.receive();
            self.events.push(event);
        }
    }

    fn receive(&mut self) -> Value {
        loop {
            if let Message::Text(text) = self.socket.read().unwrap() {
                return serde_json::from_str(&text).unwrap();
            }
        }
    }
}

/// The port, if this is the line in which ChromeDriver or Firefox says that it listens.
fn port_in(line: &str) -> Option<u16> {
    let announcements = ["started successfully on port ", "listening on ws://127.0.0.1:"];
    let (_, port) = announcements.iter().find_map(|words| line.split_once(words))?;
    port.trim_end_matches('.').parse().ok()
}

fn chromium(scheme: Scheme, home: &Path) -> (Command, Value) {
    let path = env::var_os("PATH").unwrap();
    let binary =
        env::split_paths(&path).map(|folder| folder.join("chromium")).find(|file| file.exists());
    let mut flags = Vec::from_iter(CHROMIUM_FLAGS.split(' ').map(str::to_owned));
    flags.push(format!("--user-data-dir={}/profile", home.display()));
    flags.push(format!("--blink-settings=preferredColorScheme={}", scheme as u8));
    // SAFETY: geteuid takes nothing and cannot fail.
    flags.extend((unsafe { libc::geteuid() } == 0).then(|| "--no-sandbox".to_owned()));
    let mut command = Command::new("chromedriver");
    command.arg("--port=0");
    let options = json!({"binary": binary.expect("chromium must be on PATH"), "args": flags});
    (command, json!({"goog:chromeOptions": options}))
}

fn firefox(scheme: Scheme, home: &Path) -> (Command, Value) {
    let name = "layout.css.prefers-color-scheme.content-override";
    fs::write(home.join("user.js"), format!("user_pref({name:?}, {});", scheme as u8)).unwrap();
    let mut command = Command::new("firefox-esr");
    command.args(["--headless", "--no-remote", "--remote-debugging-port=0", "--profile"]).arg(home);
    (command, json!({}))
}
