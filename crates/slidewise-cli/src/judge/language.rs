//! How a source file is compiled and run, by the ending of its name.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::{Command, Stdio};
use std::{fs, io};

use tempfile::TempDir;

use crate::error::CommandError;

/// The memory limit of Baekjoon problem 1525.
const USUAL_MEMORY: u64 = 32 << 20;
/// The limit for languages whose runtime needs more than the usual one just to start.
const LARGE_RUNTIME_MEMORY: u64 = 256 << 20;

#[derive(Clone, Copy)]
pub enum Language {
    Python,
    C,
    Cpp,
    Rust,
    Java,
    JavaScript,
}

pub struct BuiltProgram {
    pub command: Vec<OsString>,
    /// The compiler's output, which is removed when this is dropped.
    _folder: TempDir,
}

impl Language {
    pub fn of(file: &Path) -> Result<Self, CommandError> {
        let build = Build { file };
        fs::File::open(file).map_err(|error| build.fail(error))?;
        let ending = file.extension().unwrap_or_default().to_ascii_lowercase();
        match ending.to_str() {
            Some("py") => Ok(Self::Python),
            Some("c") => Ok(Self::C),
            Some("cpp" | "cc" | "cxx" | "c++") => Ok(Self::Cpp),
            Some("rs") => Ok(Self::Rust),
            Some("java") => Ok(Self::Java),
            Some("js" | "mjs" | "cjs") => Ok(Self::JavaScript),
            _ => Err(build.fail(
                "the name does not end in .py, .c, .cpp, .rs, .java or .js; give the command that \
                 runs your program after --, as in `slidewise judge -- ./a.out`",
            )),
        }
    }

    /// The memory limit by default, for a program in `language` or for any command.
    pub fn default_memory(language: Option<Self>) -> u64 {
        match language {
            Some(Self::Java | Self::JavaScript) => LARGE_RUNTIME_MEMORY,
            _ => USUAL_MEMORY,
        }
    }

    /// Makes `file` ready to run.
    pub fn build(self, file: &Path) -> Result<BuiltProgram, CommandError> {
        let folder = TempDir::new().map_err(|error| Build { file }.fail(error))?;
        Ok(BuiltProgram { command: self.command(file, folder.path())?, _folder: folder })
    }

    /// The command that runs `file`. What must be compiled for it goes into `folder`.
    fn command(self, file: &Path, folder: &Path) -> Result<Vec<OsString>, CommandError> {
        // No tool takes `./-o.c` for an option.
        let source = Path::new(".").join(file);
        let (source, build) = (source.as_os_str(), Build { file });
        let binary = folder.join("program").with_extension(std::env::consts::EXE_EXTENSION);
        let native = |compilers: &[&'static str], flags: &[&str]| {
            let files = [source, "-o".as_ref(), binary.as_os_str()];
            let args = files.into_iter().chain(flags.iter().map(OsStr::new));
            build.compile(compilers, args).map(|()| vec![binary.clone().into()])
        };
        match self {
            Self::Python => {
                Ok(vec![build.tool(&["python3", "python", "py"])?.into(), source.into()])
            }
            Self::JavaScript => Ok(vec![build.tool(&["node", "nodejs"])?.into(), source.into()]),
            Self::C => native(&["cc", "gcc", "clang"], &["-O2", "-lm"]),
            Self::Cpp => native(&["c++", "g++", "clang++"], &["-O2", "-std=gnu++17"]),
            Self::Rust => native(&["rustc"], &["-O", "--edition=2021", "--crate-name=program"]),
            Self::Java => build.java(source.as_ref(), folder),
        }
    }
}

/// The building of one source file.
struct Build<'a> {
    file: &'a Path,
}

impl Build<'_> {
    fn fail(&self, reason: impl std::fmt::Display) -> CommandError {
        CommandError::bad(format!("{}: {reason}", self.file.display()))
    }

    /// The first of `names` that is installed. Windows has a `python3` that only offers a download.
    fn tool(&self, names: &[&'static str]) -> Result<&'static str, CommandError> {
        let works = |name: &&str| {
            let flag = if name.starts_with("java") { "-version" } else { "--version" };
            Command::new(name).arg(flag).output().is_ok_and(|output| output.status.success())
        };
        names.iter().copied().find(works).ok_or_else(|| {
            self.fail(format_args!(
                "this needs {}, which is not on the PATH; install it, or give the command that \
                 runs your program after --",
                names.join(" or ")
            ))
        })
    }

    /// Runs the first of `compilers` that is installed. Its messages go to standard error.
    fn compile<'a>(
        &self,
        compilers: &[&'static str],
        args: impl IntoIterator<Item = &'a OsStr>,
    ) -> Result<(), CommandError> {
        let compiler = self.tool(compilers)?;
        match Command::new(compiler).args(args).stdin(Stdio::null()).stdout(io::stderr()).status() {
            Ok(status) if status.success() => Ok(()),
            Ok(_) => Err(self.fail(format_args!("compile error; see what {compiler} says above"))),
            Err(error) => Err(self.fail(format_args!("cannot run {compiler}: {error}"))),
        }
    }

    fn java(&self, source: &Path, folder: &Path) -> Result<Vec<OsString>, CommandError> {
        let bytes = fs::read(source).map_err(|error| self.fail(error))?;
        let text = String::from_utf8_lossy(&bytes);
        // Online judges want `public class Main`, whatever the file is called; `javac` does not.
        let mut source = source.to_owned();
        if let Some(class) = public_class(&text)
            && source.file_stem() != Some(class.as_ref())
        {
            source = folder.join(class).with_extension("java");
            fs::write(&source, &bytes).map_err(|error| self.fail(error))?;
        }
        self.compile(&["javac"], ["-d".as_ref(), folder.as_os_str(), source.as_os_str()])?;
        let mains = classes_with_main(folder).map_err(|error| self.fail(error))?;
        let is_public = |class: &&String| class.rsplit('.').next() == public_class(&text);
        let main = mains.iter().find(is_public).or(mains.first());
        let main = main.ok_or_else(|| self.fail("no class has a method `main`"))?;
        Ok(vec![self.tool(&["java"])?.into(), "-cp".into(), folder.into(), main.into()])
    }
}

/// The name of the public class that is declared at the start of a line.
fn public_class(java: &str) -> Option<&str> {
    let declares =
        |line| ["public class ", "public final class "].map(|it| str::strip_prefix(line, it));
    let rest = java.lines().flat_map(declares).flatten().next()?;
    rest.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next()
}

/// The full names of the compiled classes in `folder` that have something named `main`.
fn classes_with_main(folder: &Path) -> io::Result<Vec<String>> {
    /// That name in the constant pool of a class file: the tag of a string, its length and its text.
    const MAIN: &[u8] = b"\x01\x00\x04main";
    let mut classes = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        if path.is_dir() {
            classes.extend(classes_with_main(&path)?.iter().map(|class| format!("{name}.{class}")));
        } else if fs::read(&path)?.windows(MAIN.len()).any(|bytes| bytes == MAIN) {
            classes.push(name.into());
        }
    }
    classes.sort();
    Ok(classes)
}
