//! What signals do to foxen. Only Unix has them.

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::Signals;
use signal_hook::low_level;
use std::sync::atomic::AtomicBool;
use std::sync::{mpsc, Once, OnceLock};
use std::thread;

/// The signals that ask a process to end.
const FATAL: [i32; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];
/// A shell reports a process that a signal ended as this plus the signal's number.
const SIGNALLED_STATUS: i32 = 128;
/// The listener only removes files, and a full stack would count against `ulimit -v`.
const LISTENER_STACK_BYTES: usize = 256 << 10;

static CLEAN_UP: OnceLock<fn()> = OnceLock::new();

/// Sets the process up for signals, whatever it has inherited.
pub(crate) fn prepare() {
    keep_exit_statuses();
    survive_the_limit_on_file_size();

    if is_process_one() {
        listen();
    }
}

/// Has `clean_up` run before a signal ends the process. Only the first one that is given counts.
pub(crate) fn before_ending(clean_up: fn()) {
    CLEAN_UP.get_or_init(|| clean_up);
    listen();
}

/// Some launchers pass on an ignored SIGCHLD, under which no child can be waited for.
fn keep_exit_statuses() {
    // SAFETY: the default action runs no code of ours, and foxen sets no other for this signal.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
}

/// Makes a write past `ulimit -f` fail, where its signal would have ended the process unexplained.
fn survive_the_limit_on_file_size() {
    // It is caught, since the programs that foxen runs would inherit a signal that is ignored.
    static UNREAD: AtomicBool = AtomicBool::new(false);
    let _ = signal_hook::flag::register(SIGXFSZ, &UNREAD);
}

/// The first process of a container has no default actions: a signal that it leaves alone is lost.
fn is_process_one() -> bool {
    std::process::id() == 1
}

/// Starts the thread that takes the fatal signals, once, and waits until it has them.
fn listen() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        let (starting, started) = mpsc::channel::<()>();

        // The thread takes the signals over itself, so that they still work if it cannot start.
        let listener = thread::Builder::new().stack_size(LISTENER_STACK_BYTES);
        let _ = listener.spawn(move || wait_for_fatal_signal(starting));
        let _ = started.recv();
    });
}

/// Drops `starting` once it has taken the signals over.
fn wait_for_fatal_signal(starting: mpsc::Sender<()>) {
    let heeded = FATAL.into_iter().filter(|&signal| !is_ignored(signal));
    let signals = Signals::new(heeded);
    drop(starting);

    let Ok(mut signals) = signals else { return };
    if let Some(signal) = signals.forever().next() {
        end_by(signal);
    }
}

fn end_by(signal: i32) -> ! {
    if let Some(clean_up) = CLEAN_UP.get() {
        clean_up();
    }

    // A shell stops a script on Ctrl-C only if the signal itself ended the child.
    if !is_process_one() {
        let _ = low_level::emulate_default_handler(signal);
    }
    low_level::exit(SIGNALLED_STATUS + signal)
}

/// `nohup` and background jobs start with signals ignored, and those must stay so.
fn is_ignored(signal: i32) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only reads.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0
            && current.sa_sigaction == libc::SIG_IGN
    }
}
