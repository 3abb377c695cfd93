//! Text from files and pipes: decoded in one place, and never more of it than a stated limit.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::Result;
use encoding_rs::{Decoder, UTF_8};
use gridwright_app::fault::bad_input;
use gridwright_app::text::{decode, input_name};

use crate::STANDARD_STREAM;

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

fn unreadable(path: &Path, cause: impl Display) -> anyhow::Error {
    bad_input(format_args!("cannot read {}: {cause}", input_name(path)))
}

/// Opens a file, or standard input for `-`.
fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    if path == Path::new(STANDARD_STREAM) {
        return Ok(Box::new(io::stdin()));
    }
    let file = File::open(path).map_err(|cause| unreadable(path, cause))?;
    Ok(Box::new(file))
}

/// The bytes of a file of at most `limit` bytes, or of standard input for `-`. Every failure is
/// bad input that names the file.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let length = path.metadata().map_or(0, |about| about.len());
    let mut bytes = Vec::new();
    if length <= limit {
        bytes.reserve_exact(length as usize);
        let read = open(path)?.take(limit + 1).read_to_end(&mut bytes);
        read.map_err(|cause| unreadable(path, cause))?;
    }
    if length.max(bytes.len() as u64) > limit {
        let (name, limit) = (input_name(path), limit / MB);
        return Err(bad_input(format_args!(
            "{name} is over the limit of {limit} MB"
        )));
    }
    Ok(bytes)
}

/// The text of a file, read as [`read_bytes`] reads it. See [`decode`] for its encodings.
pub fn read_file(path: &Path, limit: u64) -> Result<String> {
    decode(path, &read_bytes(path, limit)?)
}

/// The lines of a file or of standard input, without their endings, each as soon as it arrives.
///
/// A line ends with LF, CRLF or CR. A line of over 1 MB is bad input, and the last item,
/// since it may never end.
pub struct Lines {
    reader: BufReader<Decoded>,
    number: usize,
    failed: bool,
    /// The last line ended with CR, so an LF that comes next belongs to it.
    after_return: bool,
}

impl Lines {
    /// The lines of standard input. It reads ahead, so make only one.
    pub fn stdin() -> Self {
        Self::new(io::stdin())
    }

    /// The lines of a file, or of standard input for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        open(path).map(Self::new)
    }

    /// The lines of any stream, such as another program's output.
    pub fn new(bytes: impl Read + Send + 'static) -> Self {
        Self {
            reader: BufReader::with_capacity(BUFFER_BYTES, Decoded::new(bytes)),
            number: 0,
            failed: false,
            after_return: false,
        }
    }

    /// The number of the line last given, counted from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Whether a whole line is at hand, so that asking for it will not wait.
    pub fn is_ready(&self) -> bool {
        let buffer = self.reader.buffer();
        let skipped = usize::from(self.after_return && buffer.starts_with(b"\n"));
        buffer[skipped..].iter().any(ends_line)
    }

    fn read(&mut self) -> Result<Option<String>> {
        let number = self.number + 1;
        let mut bytes = Vec::new();
        loop {
            let chunk = (self.reader.fill_buf())
                .map_err(|cause| bad_input(format_args!("cannot read line {number}: {cause}")))?;
            if std::mem::take(&mut self.after_return) && chunk.starts_with(b"\n") {
                self.reader.consume(1);
                continue;
            }
            if chunk.is_empty() && bytes.is_empty() {
                return Ok(None);
            }
            let end = chunk.iter().position(ends_line);
            let is_whole = end.is_some() || chunk.is_empty();
            bytes.extend_from_slice(&chunk[..end.unwrap_or(chunk.len())]);
            self.after_return = end.is_some_and(|end| chunk[end] == b'\r');
            let used = end.map_or(chunk.len(), |end| end + 1);
            self.reader.consume(used);
            if bytes.len() as u64 > LINE_LIMIT {
                let limit = LINE_LIMIT / MB;
                return Err(bad_input(format_args!(
                    "line {number} is over the limit of {limit} MB"
                )));
            }
            if is_whole {
                self.number = number;
                return Ok(Some(String::from_utf8(bytes)?));
            }
        }
    }
}

fn ends_line(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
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
        for bytes in [
            text.into(),
            little,
            big,
            "é\n\n4\n".into(),
            "é\r\r4\r".into(),
        ] {
            assert_eq!(lines(bytes), ["é", "", "4"]);
        }
    }

    #[test]
    fn a_file_in_another_encoding_is_refused_with_its_line() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, b"first\ncaf\xe9").unwrap();
        let error = read_file(file.path(), MB).unwrap_err().to_string();
        assert!(error.contains("line 2 is not UTF-8 text"), "{error}");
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
