//! A scratch folder with packs in it, and ways to run the binary there.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::Value as Json;

/// A path in the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A path in the data beside the repository. Only ignored tests may use it.
pub fn shared(path: &str) -> PathBuf {
    repository("../shared").join(path)
}

/// Every file in a folder, however deep.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn empty() -> Scratch {
        Scratch(tempfile::tempdir().unwrap())
    }

    /// With the game `flat`: 128 by 64 cells, `flat:ground` below y = 8, and the entity `flat:crate`.
    pub fn new() -> Scratch {
        let scratch = Scratch::empty();
        let game =
            r#"{ "view": "side", "size": [128, 64], "generator": { "type": "flat", "block": "ground", "height": 8 } }"#;
        scratch.write("flat/pack.json", r#"{ "id": "flat", "version": "1.0.0" }"#);
        scratch.write("flat/game.json", game);
        scratch.write("flat/blocks/ground.json", r##"{ "color": "#856d4d" }"##);
        scratch.write("flat/entities/crate.json", r##"{ "color": "#d9a066", "body": { "size": [0.8, 0.8] } }"##);
        scratch
    }

    /// Writes a pack that depends on `flat`, unless `files` has a `pack.json`.
    pub fn pack(&self, id: &str, files: &[(&str, &str)]) -> &Scratch {
        let manifest = format!(r#"{{ "id": "{id}", "version": "1.0.0", "depends": {{ "flat": "*" }} }}"#);
        self.write(&format!("{id}/pack.json"), manifest);
        files.iter().for_each(|(path, text)| self.write(&format!("{id}/{path}"), text));
        self
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    /// The binary, in this folder and with its home here. `TILEWRIGHT_BINARY` names an installed one to test instead.
    pub fn command(&self) -> Command {
        let binary = std::env::var_os("TILEWRIGHT_BINARY").unwrap_or(env!("CARGO_BIN_EXE_tilewright").into());
        let mut command = Command::new(binary);
        command.current_dir(self.0.path()).env("TILEWRIGHT_HOME", self.path(".home")).stdin(Stdio::null());
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        let output = self.command().args(arguments).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { code: output.status.code(), stdout, stderr }
    }

    /// What `run ARGUMENTS --eval LUA` prints, which must succeed.
    #[track_caller]
    pub fn eval(&self, arguments: &[&str], lua: &str) -> Json {
        serde_json::from_str(&self.run(&[&["run"], arguments, &["--eval", lua]].concat()).exits(0).stdout).unwrap()
    }

    /// Starts `run ARGUMENTS --console`, and waits until it answers.
    pub fn console(&self, arguments: &[&str]) -> Console {
        Console::start(self.command(), arguments)
    }
}

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Ran {
        assert_eq!(self.code, Some(code), "\nstdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that stdout or stderr holds some text.
    #[track_caller]
    pub fn says(self, text: &str) -> Ran {
        let said = self.stdout.contains(text) || self.stderr.contains(text);
        assert!(said, "expected {text:?}\nstdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }
}

pub struct Console {
    pub child: Child,
    answers: BufReader<ChildStdout>,
    log: tempfile::NamedTempFile,
}

impl Console {
    /// As [`Scratch::console`], for a command that runs the binary in its own way.
    pub fn start(mut command: Command, arguments: &[&str]) -> Console {
        let log = tempfile::NamedTempFile::new().unwrap();
        command.arg("run").args(arguments).arg("--console").stderr(log.reopen().unwrap());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut console = Console { answers: BufReader::new(child.stdout.take().unwrap()), child, log };
        console.eval("return 0");
        console
    }

    /// `{"value": …}` or `{"error": …}`.
    #[track_caller]
    pub fn ask(&mut self, lua: &str) -> Json {
        writeln!(self.child.stdin.as_mut().unwrap(), "{}", lua.replace('\n', " ")).unwrap();
        let mut line = String::new();
        self.answers.read_line(&mut line).unwrap();
        assert!(!line.is_empty(), "no answer to `{lua}`\n{}", self.log());
        serde_json::from_str(&line).unwrap()
    }

    #[track_caller]
    pub fn eval(&mut self, lua: &str) -> Json {
        let mut answer = self.ask(lua);
        assert!(answer["error"].is_null(), "`{lua}` failed: {}\n{}", answer["error"], self.log());
        answer["value"].take()
    }

    /// Its stderr so far.
    pub fn log(&self) -> String {
        std::fs::read_to_string(self.log.path()).unwrap()
    }

    /// Ends its input and waits.
    pub fn finish(mut self) -> Ran {
        drop(self.child.stdin.take());
        Ran { code: self.child.wait().unwrap().code(), stdout: String::new(), stderr: self.log() }
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// Fails if a generated file is stale, or rewrites it when `TILEWRIGHT_BLESS` is set.
#[track_caller]
pub fn assert_current(path: &str, text: &str) {
    let file = repository(path);
    if std::env::var_os("TILEWRIGHT_BLESS").is_some() {
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(&file, text).unwrap();
    }
    let current = std::fs::read_to_string(&file).is_ok_and(|found| found == text);
    assert!(current, "{path} is stale: run the tests with TILEWRIGHT_BLESS=1");
}
