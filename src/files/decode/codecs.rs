//! Each library's decoder as a `Codec`, member after member, with its window held to the budget.

use super::error::{damaged, DecodeError};
use super::pump::{Codec, Fault};
use super::window::{DecoderMemory, Window};
use crate::size::MIB;
use crate::solve::budget::Budget;
use crate::solve::input::chunk::CTRL_Z;
use encoding_rs::{DecoderResult::Malformed, Encoding};
use liblzma::stream as lzma;
use zstd::zstd_safe::zstd_sys::ZSTD_ErrorCode::*;
use zstd::zstd_safe::{self, DCtx, DParameter, FrameHeaderStatus, InBuffer, OutBuffer};

/// A compression format, as the function that starts its decoder.
pub(super) type Compression = fn(Budget, DecoderMemory) -> Result<Codec, DecodeError>;

fn cut_short(format: &'static str, is_cut: bool) -> Fault {
    is_cut.then(|| damaged(format, "it ends too early"))
}

/// Takes what follows the last member. Tapes and `dd` fill their last block with zeros.
fn padding(format: &'static str, input: &[u8]) -> (usize, usize, Fault) {
    let is_clean = input.iter().all(|&byte| byte == 0);
    (
        input.len(),
        0,
        (!is_clean).then(|| damaged(format, "data follows its end")),
    )
}

pub(super) fn gzip(_: Budget, _: DecoderMemory) -> Result<Codec, DecodeError> {
    let (mut member, mut is_padding) = (None, false);
    Ok(Box::new(move |input, output, is_over| {
        is_padding |= member.is_none() && input.first() == Some(&0);
        if is_padding || member.is_none() && input.is_empty() {
            return padding("gzip", input);
        }
        let decoder = member.get_or_insert_with(|| flate2::Decompress::new_gzip(15));
        let before = (decoder.total_in(), decoder.total_out());
        let status = decoder.decompress(input, output, flate2::FlushDecompress::None);
        let (read, written) = (
            decoder.total_in() - before.0,
            decoder.total_out() - before.1,
        );
        member.take_if(|_| matches!(status, Ok(flate2::Status::StreamEnd)));
        let fault = status
            .err()
            .map(|error| damaged("gzip", error.message().unwrap_or("bad data")));
        let is_cut = is_over && written == 0 && member.is_some();
        (
            read as usize,
            written as usize,
            fault.or(cut_short("gzip", is_cut)),
        )
    }))
}

pub(super) fn bzip2(budget: Budget, memory: DecoderMemory) -> Result<Codec, DecodeError> {
    // The tables take 4 bytes for each of a block's, or 2.5 in a slower mode.
    let is_small = budget.room_for_window() < 4 * MIB;
    let (mut member, mut is_padding) = (None, false);
    Ok(Box::new(move |input, output, is_over| {
        is_padding |= member.is_none() && input.first() == Some(&0);
        if is_padding || member.is_none() && input.is_empty() {
            return padding("bzip2", input);
        }
        let decoder = member.get_or_insert_with(|| bzip2::Decompress::new(is_small));
        let before = (decoder.total_in(), decoder.total_out());
        if let Some(level @ b'1'..=b'9') = 3u64
            .checked_sub(before.0)
            .and_then(|at| input.get(at as usize))
        {
            memory.raise_to(usize::from(level - b'0') * if is_small { 250_000 } else { 400_000 });
        }
        let status = decoder.decompress(input, output);
        let (read, written) = (
            decoder.total_in() - before.0,
            decoder.total_out() - before.1,
        );
        member.take_if(|_| status == Ok(bzip2::Status::StreamEnd));
        let fault = match status {
            Ok(bzip2::Status::MemNeeded) => Some(DecodeError::OutOfMemory("bzip2")),
            Ok(_) => cut_short("bzip2", is_over && written == 0 && member.is_some()),
            Err(error) => Some(damaged("bzip2", error)),
        };
        (read as usize, written as usize, fault)
    }))
}

pub(super) fn xz(budget: Budget, memory: DecoderMemory) -> Result<Codec, DecodeError> {
    const STEP: u64 = MIB as u64 / 4;
    let decoder = lzma::Stream::new_stream_decoder(1, lzma::CONCATENATED);
    let mut decoder = decoder.map_err(|_| DecodeError::OutOfMemory("xz"))?;
    let mut window = Window::new("xz", budget, memory);
    Ok(Box::new(move |input, output, is_over| {
        let before = (decoder.total_in(), decoder.total_out());
        let action = if is_over {
            lzma::Action::Finish
        } else {
            lzma::Action::Run
        };
        let status = decoder.process(input, output, action);
        let (read, written) = (
            decoder.total_in() - before.0,
            decoder.total_out() - before.1,
        );
        let refusal = window.fill(written as usize);
        let fault = match status {
            Ok(lzma::Status::StreamEnd) => None,
            Ok(_) => cut_short("xz", is_over && written == 0),
            // It stops before a larger window, and tells the size by the limits that it refuses.
            Err(lzma::Error::MemLimit) => {
                let refused =
                    (1..1 << 15).take_while(|at| decoder.set_memlimit(at * STEP).is_err());
                window.open(refused.count() as u64 * STEP);
                window.fill(0)
            }
            Err(lzma::Error::Mem) => Some(DecodeError::OutOfMemory("xz")),
            Err(error) => Some(damaged("xz", error)),
        };
        (read as usize, written as usize, fault.or(refusal))
    }))
}

pub(super) fn zstd(budget: Budget, memory: DecoderMemory) -> Result<Codec, DecodeError> {
    const MAX_WINDOW_LOG: u32 = if usize::BITS == 64 { 31 } else { 30 };
    let fault = |code| match code {
        _ if zstd_safe::is_error_kind(code, ZSTD_error_dictionary_wrong) => {
            DecodeError::NeedsDictionary
        }
        _ if zstd_safe::is_error_kind(code, ZSTD_error_memory_allocation) => {
            DecodeError::OutOfMemory("zstd")
        }
        _ => damaged("zstd", zstd_safe::get_error_name(code)),
    };
    let mut decoder = DCtx::try_create().ok_or(DecodeError::OutOfMemory("zstd"))?;
    decoder
        .set_parameter(DParameter::WindowLogMax(MAX_WINDOW_LOG))
        .map_err(fault)?;
    // It gets no more than it asks for, which is nothing between frames. So a frame's header is
    // seen before its window is made, and its text is out before its checksum is judged.
    let (mut header, mut wanted) = (Vec::new(), 0);
    let mut window = Window::new("zstd", budget, memory);
    Ok(Box::new(move |input, output, is_over| {
        if wanted == 0 && input.is_empty() {
            return (0, 0, None);
        }
        let input = &input[..input.len().min(wanted.max(1))];
        if wanted == 0 {
            header.clear();
            window.open(0);
        }
        if !window.is_open() {
            header.extend(input.iter().take(18 - header.len()));
            if let Ok(FrameHeaderStatus::Complete(frame)) = zstd_safe::get_frame_header(&header) {
                window.open(frame.windowSize.min(1 << MAX_WINDOW_LOG));
            }
        }
        let (mut input, mut output) = (InBuffer::around(input), OutBuffer::around(output));
        let failed = decoder
            .decompress_stream(&mut output, &mut input)
            .map(|hint| wanted = hint);
        let is_cut = is_over && output.pos() == 0 && wanted > 0;
        let fault = failed.err().map(fault).or(cut_short("zstd", is_cut));
        (
            input.pos(),
            output.pos(),
            fault.or(window.fill(output.pos())),
        )
    }))
}

/// A broken character is an error: a stand-in could make two names one.
pub(super) fn utf16(encoding: &'static Encoding) -> Codec {
    let (mut decoder, mut last) = (Some(encoding.new_decoder_without_bom_handling()), None);
    Box::new(move |input, output, is_over| {
        let Some(live) = &mut decoder else {
            return (0, 0, None);
        };
        let (end, read, written) = live.decode_to_utf8_without_replacement(input, output, is_over);
        decoder.take_if(|_| is_over);
        last = input[..read].last().copied().or(last);
        // DOS tools append their Ctrl-Z as one byte.
        let is_broken = matches!(end, Malformed(length, _) if (length, last) != (1, Some(CTRL_Z)));
        (read, written, is_broken.then_some(DecodeError::BrokenUtf16))
    })
}
