//! Text from files and pipes: decoded in one place, and never more of it than a stated limit.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::Result;
use encoding_rs::{Decoder, UTF_8};
use gridwright_app::fault::bad_input;

/// A megabyte, as the limits count it.
pub const MB: u64 = 1_000_000;

/// The longest line that any command reads.
const LINE_LIMIT: u64 = MB;

const BUFFER_BYTES: usize = 64 * 1024;

/// UTF-8 from UTF-8, or from UTF-16 with a BOM. It never waits for more bytes than it needs, so
/// another program can hold a conversation through a pipe.
struct Decoded {
    bytes: BufReader<Box<dyn Read + Send>>,
    /// There is none once the bytes have ended.
    decoder: Option<Decoder>,
    text: Cursor<String>,
}

impl Decoded {
    fn new(bytes: impl Read + Send + 'static) -> Self {
        Self {
            bytes: BufReader::with_capacity(BUFFER_BYTES, Box::new(bytes)),
            decoder: Some(UTF_8.new_decoder()),
            text: Cursor::new(String::with_capacity(BUFFER_BYTES)),
        }
    }
}

impl Read for Decoded {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.text.fill_buf()?.is_empty()
            && let Some(decoder) = &mut self.decoder
        {
            let chunk = self.bytes.fill_buf()?;
            let is_last = chunk.is_empty();
            self.text.set_position(0);
            self.text.get_mut().clear();
            let (_, used, _) = decoder.decode_to_string(chunk, self.text.get_mut(), is_last);
            self.bytes.consume(used);
            self.decoder.take_if(|_| is_last);
        }
        self.text.read(buffer)
    }
}

/// A file's name as it is typed or pasted where no shell reads it: perhaps in quotes, or from `~`.
pub fn typed_path(text: &str) -> PathBuf {
    let text = text.trim();
    let unquoted = |quote: char| text.strip_prefix(quote)?.strip_suffix(quote);
    let path = Path::new(unquoted('"').or_else(|| unquoted('\'')).unwrap_or(text));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

fn unreadable(path: &Path, cause: &io::Error) -> anyhow::Error {
    bad_input(format_args!("cannot read {}: {cause}", path.display()))
}

/// The text of a file of at most `limit` bytes. Every failure is bad input that names the file.
pub fn read_file(path: &Path, limit: u64) -> Result<String> {
    let too_large = || {
        let (path, limit) = (path.display(), limit / MB);
        bad_input(format_args!("{path} is over the limit of {limit} MB"))
    };
    let file = File::open(path).map_err(|cause| unreadable(path, &cause))?;
    if file.metadata().is_ok_and(|about| about.len() > limit) {
        return Err(too_large());
    }
    let mut text = String::new();
    Decoded::new(file)
        .take(limit + 1)
        .read_to_string(&mut text)
        .map_err(|cause| match cause.kind() {
            // The decoder gives valid text, so only the cut at the limit can split a character.
            io::ErrorKind::InvalidData => too_large(),
            _ => unreadable(path, &cause),
        })?;
    if text.len() as u64 > limit {
        return Err(too_large());
    }
    Ok(text)
}

/// The lines of a file or of standard input, without their endings, each as soon as it arrives.
///
/// A line of over 1 MB is bad input, and the last item: it may never end.
pub struct Lines {
    reader: BufReader<Decoded>,
    number: usize,
    failed: bool,
}

impl Lines {
    /// The lines of standard input. It reads ahead, so make only one.
    pub fn stdin() -> Self {
        Self::new(io::stdin())
    }

    /// The lines of a file.
    pub fn open(path: &Path) -> Result<Self> {
        File::open(path)
            .map(Self::new)
            .map_err(|cause| unreadable(path, &cause))
    }

    fn new(bytes: impl Read + Send + 'static) -> Self {
        Self {
            reader: BufReader::with_capacity(BUFFER_BYTES, Decoded::new(bytes)),
            number: 0,
            failed: false,
        }
    }

    /// The number of the line last given, counted from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Whether a whole line is at hand, so that asking for it will not wait.
    pub fn is_ready(&self) -> bool {
        self.reader.buffer().contains(&b'\n')
    }

    fn read(&mut self) -> Result<Option<String>> {
        let number = self.number + 1;
        let mut bytes = Vec::new();
        (&mut self.reader)
            .take(LINE_LIMIT + "\r\n".len() as u64)
            .read_until(b'\n', &mut bytes)
            .map_err(|cause| bad_input(format_args!("cannot read line {number}: {cause}")))?;
        if bytes.is_empty() {
            return Ok(None);
        }
        self.number = number;
        bytes.pop_if(|last| *last == b'\n');
        bytes.pop_if(|last| *last == b'\r');
        if bytes.len() as u64 > LINE_LIMIT {
            let limit = LINE_LIMIT / MB;
            return Err(bad_input(format_args!(
                "line {number} is over the limit of {limit} MB"
            )));
        }
        Ok(Some(String::from_utf8(bytes)?))
    }
}

impl Iterator for Lines {
    type Item = Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        let line = self.read();
        self.failed = line.is_err();
        line.transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: Vec<u8>) -> Vec<String> {
        Lines::new(io::Cursor::new(bytes))
            .map(Result::unwrap)
            .collect()
    }

    #[test]
    fn every_way_to_save_text_gives_the_same_lines() {
        let text = "\u{feff}é\r\n\r\n4";
        let little = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [text.into(), little, big, "é\n\n4\n".into()] {
            assert_eq!(lines(bytes), ["é", "", "4"]);
        }
    }

    #[test]
    fn a_typed_path_reads_as_in_a_shell() {
        assert_eq!(typed_path(" 'My Game.json' "), Path::new("My Game.json"));
        assert_eq!(typed_path("~a/b"), Path::new("~a/b"));
        if let Some(home) = std::env::home_dir() {
            assert_eq!(typed_path("~/a"), home.join("a"));
        }
    }

    #[test]
    fn a_line_may_reach_the_limit_but_not_pass_it() {
        let mut longest = vec![b'4'; LINE_LIMIT as usize];
        longest.extend(b"\r\n5");
        assert_eq!(lines(longest).len(), 2);

        let mut endless = Lines::new(io::repeat(b'4'));
        let error = endless.next().unwrap().unwrap_err();
        assert_eq!(error.to_string(), "line 1 is over the limit of 1 MB");
        assert!(endless.next().is_none());
    }
}
