//! What the fuzz targets share with the seeded tests, and with each other.

#[path = "../support/forms.rs"]
pub mod forms;
#[path = "../support/properties.rs"]
pub mod properties;

use std::io::Read;

/// Takes the sizes of reads from the first three bytes. The rest is the input.
pub fn cuts_and_input(data: &[u8]) -> Option<([usize; 3], &[u8])> {
    let (&[a, b, c], input) = data.split_first_chunk()?;
    Some((
        [usize::from(a % 8), usize::from(b), usize::from(c) + 1],
        input,
    ))
}

/// Whether the command's decoding leaves `input` as it is, so that the library reads the same.
pub fn is_plain(input: &[u8]) -> bool {
    let mut text = Vec::new();
    let decoded = foxen::internal::decoded(input);
    decoded
        .and_then(|it| it.take(1 << 20).read_to_end(&mut text))
        .is_ok()
        && text == input
}
