//! What a file's first bytes say that it is.

use super::codecs::{self, Compression};
use super::error::DecodeError;
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

/// Whether `head` settles it. Text is never held up for more than its first line.
pub(super) fn is_enough(head: &[u8]) -> bool {
    let may_be_bzip2 = head.len() < 15 && head.get(4..10) == Some(b"1AY&SY");
    let has_line = head.len() >= 1024 || head.contains(&b'\n') && !may_be_bzip2;
    has_line || compression(head).is_some() || utf16(head).is_some()
}

pub(super) fn compression(head: &[u8]) -> Option<Compression> {
    Some(match head {
        [0x1F, 0x8B, ..] => codecs::gzip,
        [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => codecs::zstd,
        [0xFD, b'7', b'z', b'X', b'Z', 0, ..] => codecs::xz,
        // A block or the end follows. Both are looked at as far as a byte that text lacks.
        [b'B', b'Z', b'h', _, b'1', b'A', b'Y', b'&', b'S', b'Y', _, _, _, _, 0..=6, ..]
        | [b'B', b'Z', b'h', _, 0x17, 0x72, 0x45, 0x38, 0x50, 0x90, ..] => codecs::bzip2,
        _ => return None,
    })
}

pub(super) fn utf16(head: &[u8]) -> Option<&'static Encoding> {
    Encoding::for_bom(head)
        .map(|found| found.0)
        .filter(|&it| it == UTF_16LE || it == UTF_16BE)
}

/// Many signatures are letters, as `MZ` is, so one counts only beside bytes that text lacks.
pub(super) fn refusal(head: &[u8]) -> Option<DecodeError> {
    let head = &head[..head.len().min(1024)];
    let is_pdf = head.starts_with(b"%PDF-") && !head.is_ascii();
    if !is_pdf && !head.iter().any(|byte| matches!(byte, 0..=8 | 14..=25)) {
        return None;
    }
    // A tar starts with a file's name, which may look like anything. The oldest have no signature,
    // only the octal checksum of their header.
    let has_checksum = matches!(
        head.get(148..156),
        Some([b'0', _, _, _, _, b'0'..=b'7', 0, b' '])
    );
    if has_checksum || infer::archive::is_tar(head) {
        return Some(DecodeError::Archive("tar"));
    }
    let kind = infer::get(head).filter(|kind| kind.matcher_type() != infer::MatcherType::Text)?;
    Some(match kind.extension() {
        name @ ("zip" | "7z" | "rar" | "cpio" | "gz" | "zst" | "xz" | "bz2" | "lz4" | "lz"
        | "Z") => DecodeError::Archive(name),
        name => DecodeError::Binary(name),
    })
}
