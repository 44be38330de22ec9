//! Whether a read from a pipe or a terminal would return at once.

use std::time::Duration;

/// Whether a read would return at once, after waiting at most `time` for that.
#[cfg(unix)]
pub fn is_readable(stream: &impl std::os::fd::AsFd, time: Duration) -> bool {
    use rustix::event::{PollFd, PollFlags, poll};

    let mut polled = [PollFd::new(stream, PollFlags::IN)];
    // macOS cannot poll some devices, such as `/dev/tty`, and says so as an event.
    poll(&mut polled, Some(&time.try_into().unwrap_or_default())).is_ok_and(|ready| ready > 0)
        && !polled[0].revents().contains(PollFlags::NVAL)
}

/// Whether a read would return at once, after waiting at most `time` for that.
#[cfg(windows)]
pub fn is_readable<S>(stream: &S, time: Duration) -> bool
where
    S: std::os::windows::io::AsRawHandle + std::io::IsTerminal,
{
    use std::ptr::null_mut;

    use windows_sys::Win32::System::Pipes::PeekNamedPipe;

    /// Windows can look into a pipe, but not wait for it without reading.
    const POLL: Duration = Duration::from_millis(1);

    let is_empty_pipe = || {
        let (handle, mut bytes) = (stream.as_raw_handle(), 0);
        // SAFETY: the handle is open while `stream` is borrowed, and the call writes only `bytes`.
        let peeked =
            unsafe { PeekNamedPipe(handle, null_mut(), 0, null_mut(), &mut bytes, null_mut()) };
        // It fails on a file and on a closed pipe, and neither keeps a read waiting.
        peeked != 0 && bytes == 0
    };
    let start = std::time::Instant::now();
    while is_empty_pipe() {
        if start.elapsed() >= time {
            return false;
        }
        std::thread::sleep(POLL);
    }
    !stream.is_terminal()
}

/// Without a way to ask, any read may wait.
#[cfg(not(any(unix, windows)))]
pub fn is_readable<S>(_: &S, _: Duration) -> bool {
    false
}

#[cfg(test)]
mod tests {
    use std::fs::File;
    use std::io::{Read, Write};
    #[cfg(unix)]
    use std::os::fd::OwnedFd as Owned;
    #[cfg(windows)]
    use std::os::windows::io::OwnedHandle as Owned;

    use super::*;

    #[test]
    fn only_a_pipe_that_is_open_and_empty_keeps_a_read_waiting() {
        assert!(is_readable(&tempfile::tempfile().unwrap(), Duration::ZERO));
        let (reader, mut writer) = std::io::pipe().unwrap();
        let mut reader = File::from(Owned::from(reader));
        assert!(!is_readable(&reader, Duration::from_millis(5)));
        writer.write_all(b"1").unwrap();
        assert!(is_readable(&reader, Duration::ZERO));
        reader.read_exact(&mut [0]).unwrap();
        assert!(!is_readable(&reader, Duration::ZERO));
        std::thread::spawn(move || drop(writer));
        assert!(is_readable(&reader, Duration::from_secs(600)));
    }
}
