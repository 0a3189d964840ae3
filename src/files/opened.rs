//! An input that is ready to be read: a regular file, or a stream.

use super::regular_file::InputFile;
use std::fs::File;
use std::io::{self, Read};
use std::sync::Arc;

pub(crate) enum Opened<'a> {
    /// Reads of it never wait for a writer.
    Regular(Arc<InputFile>),
    Stream(Box<dyn Pipe + 'a>),
}

impl Opened<'_> {
    pub(crate) fn new(file: File) -> io::Result<Self> {
        match InputFile::new(file)? {
            Ok(file) => Ok(Self::Regular(file.into())),
            Err(stream) => {
                widen_pipe(&stream);
                Ok(Self::Stream(Box::new(stream)))
            }
        }
    }

    pub(crate) fn as_regular(&self) -> Option<&Arc<InputFile>> {
        match self {
            Self::Regular(file) => Some(file),
            Self::Stream(_) => None,
        }
    }
}

/// An input whose reads may wait for a writer.
pub(crate) trait Pipe: Read {
    /// False unless a read is sure not to wait.
    fn has_input(&self) -> bool;

    /// The memory that it takes for itself.
    fn buffer_bytes(&self) -> usize {
        0
    }
}

#[cfg(unix)]
impl<T: Read + std::os::fd::AsFd> Pipe for T {
    fn has_input(&self) -> bool {
        rustix::io::ioctl_fionread(self).is_ok_and(|bytes| bytes > 0)
    }
}

#[cfg(windows)]
impl<T: Read + std::os::windows::io::AsRawHandle> Pipe for T {
    fn has_input(&self) -> bool {
        use std::ptr::null_mut;
        use windows_sys::Win32::System::Pipes::PeekNamedPipe;
        let pipe = self.as_raw_handle();
        let mut bytes = 0;
        // SAFETY: the handle is open, and the call writes only to `bytes`.
        unsafe { PeekNamedPipe(pipe, null_mut(), 0, null_mut(), &mut bytes, null_mut()) };
        bytes > 0
    }
}

/// Asks for a larger pipe buffer, so that the two ends wait for each other less often.
#[cfg(target_os = "linux")]
pub(crate) fn widen_pipe(pipe: &impl std::os::fd::AsFd) {
    /// The most that Linux gives an ordinary user by default.
    const PIPE_BYTES: usize = 1 << 20;

    // This fails on anything but a pipe, or beyond the user's quota. Neither matters.
    let _ = rustix::pipe::fcntl_setpipe_size(pipe, PIPE_BYTES);
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn widen_pipe<T>(_pipe: &T) {}
