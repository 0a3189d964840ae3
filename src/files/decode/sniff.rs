//! Recognises a file's format by its first bytes, its *head*.

use super::codecs::Compression;
use super::error::DecodeError;
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use infer::MatcherType;
use std::ops::Range;

/// No more of a file than this is looked at.
const MAX_HEAD_BYTES: usize = 1024;

/// A bzip2 file starts with `BZh` and a digit. Then comes a block or, if it is empty, the end mark.
const BZIP2_HEADER_BYTES: usize = 4;
const BZIP2_BLOCK_MAGIC: &[u8] = b"1AY&SY";
const BZIP2_END_MAGIC: &[u8] = &[0x17, 0x72, 0x45, 0x38, 0x50, 0x90];
/// All that could be text. But this byte, after the first block's checksum, is a control character.
const BZIP2_CONTROL_BYTE_OFFSET: usize = 14;

const TAR_CHECKSUM: Range<usize> = 148..156;
const ARCHIVE_EXTENSIONS: [&str; 11] = [
    "zip", "7z", "rar", "cpio", "gz", "zst", "xz", "bz2", "lz4", "lz", "Z",
];

/// Whether `head` is enough to tell the format. Text never waits for more than its first line.
pub(super) fn is_enough(head: &[u8]) -> bool {
    if head.len() >= MAX_HEAD_BYTES || compression(head).is_some() || utf16(head).is_some() {
        return true;
    }

    // The checksum of a bzip2 block may hold a line break.
    let may_be_bzip2 =
        head.len() <= BZIP2_CONTROL_BYTE_OFFSET && follows_bzip2_header(head, BZIP2_BLOCK_MAGIC);
    head.contains(&b'\n') && !may_be_bzip2
}

pub(super) fn compression(head: &[u8]) -> Option<Compression> {
    match head {
        [0x1F, 0x8B, ..] => Some(Compression::Gzip),
        [0x28, 0xB5, 0x2F, 0xFD, ..] => Some(Compression::Zstd),
        // A zstd file may start with a skippable frame.
        [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => Some(Compression::Zstd),
        [0xFD, b'7', b'z', b'X', b'Z', 0, ..] => Some(Compression::Xz),
        _ if is_bzip2(head) => Some(Compression::Bzip2),
        _ => None,
    }
}

fn is_bzip2(head: &[u8]) -> bool {
    let has_control_byte = matches!(head.get(BZIP2_CONTROL_BYTE_OFFSET), Some(0..=6));
    let has_block = follows_bzip2_header(head, BZIP2_BLOCK_MAGIC) && has_control_byte;
    let is_empty = follows_bzip2_header(head, BZIP2_END_MAGIC);
    head.starts_with(b"BZh") && (has_block || is_empty)
}

fn follows_bzip2_header(head: &[u8], magic: &[u8]) -> bool {
    let rest = head.get(BZIP2_HEADER_BYTES..).unwrap_or_default();
    rest.starts_with(magic)
}

/// The byte order, if `head` starts with a UTF-16 byte-order mark.
pub(super) fn utf16(head: &[u8]) -> Option<&'static Encoding> {
    let (encoding, _) = Encoding::for_bom(head)?;
    let is_utf16 = encoding == UTF_16LE || encoding == UTF_16BE;
    is_utf16.then_some(encoding)
}

/// The error to give, if `head` starts a known format that is not text.
pub(super) fn refusal(head: &[u8]) -> Option<DecodeError> {
    let head = &head[..head.len().min(MAX_HEAD_BYTES)];

    // Many signatures are letters, as `MZ` is, so one counts only beside bytes that text lacks.
    let is_pdf = head.starts_with(b"%PDF-") && !head.is_ascii();
    let has_control_bytes = head.iter().any(|byte| matches!(byte, 0..=8 | 14..=25));
    if !is_pdf && !has_control_bytes {
        return None;
    }

    // A tar starts with a file's name, which may look like any other signature.
    if is_tar(head) {
        return Some(DecodeError::Archive("tar"));
    }

    let kind = infer::get(head)?;
    let extension = kind.extension();
    if kind.matcher_type() == MatcherType::Text {
        None
    } else if ARCHIVE_EXTENSIONS.contains(&extension) {
        Some(DecodeError::Archive(extension))
    } else {
        Some(DecodeError::Binary(extension))
    }
}

/// The oldest tars have no signature, only the octal checksum of their header.
fn is_tar(head: &[u8]) -> bool {
    let has_checksum = matches!(
        head.get(TAR_CHECKSUM),
        Some([b'0', _, _, _, _, b'0'..=b'7', 0, b' '])
    );
    has_checksum || infer::archive::is_tar(head)
}
