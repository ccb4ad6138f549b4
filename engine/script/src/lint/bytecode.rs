//! Reads the bytecode of Luau's compiler, so that the lints see scopes exactly as the VM does.

const VERSION: u8 = 14;

/// The opcodes that are followed by a second word.
const WITH_SECOND_WORD: [u8; 33] = [
    7, 8, 12, 15, 16, 20, 27, 28, 29, 30, 31, 32, 53, 55, 58, 60, 66, 74, 75, 77, 78, 79, 80, 83, 84, 85, 86, 87, 88,
    90, 91, 93, 94,
];

/// An instruction, as far as the lints care. The numbers are registers.
#[derive(Clone, Copy)]
pub(super) enum Op<'a> {
    Text {
        into: u8,
        text: &'a str,
    },
    GetGlobal {
        into: u8,
        name: &'a str,
    },
    SetGlobal {
        name: &'a str,
    },
    GetField {
        into: u8,
        of: u8,
        name: &'a str,
    },
    /// The arguments are in the registers after the function's. `None` is as many as the last one gives.
    Call {
        function: u8,
        arguments: Option<u8>,
    },
    /// Asks whether a value is there, as `if x then`, `x or y` and `x ~= nil` do.
    Test(u8),
    /// May write a register.
    Other(u8),
}

/// The instructions of each function, with their lines. `None` if the format is not the known one.
pub(super) fn read(bytecode: &[u8]) -> Option<Vec<Vec<(Op<'_>, usize)>>> {
    let mut reader = Reader(bytecode);
    (reader.take(2)?[0] == VERSION).then_some(())?;
    let strings = reader.list(|reader| Some(str::from_utf8(reader.sized()?).unwrap_or_default()))?;
    while reader.byte()? != 0 {
        let _userdata_type = reader.number()?;
    }
    reader.list(|reader| Reader(reader.sized()?).function(&strings))
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    fn word(&mut self) -> Option<[u8; 4]> {
        self.take(4)?.try_into().ok()
    }

    /// Seven bits to a byte, lowest first.
    fn number(&mut self) -> Option<usize> {
        let length = self.0.iter().position(|byte| byte & 128 == 0)? + 1;
        Some(self.take(length)?.iter().rev().fold(0, |number, byte| number << 7 | usize::from(byte & 127)))
    }

    fn sized(&mut self) -> Option<&'a [u8]> {
        let size = self.number()?;
        self.take(size)
    }

    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.number()?).map(|_| item(self)).collect()
    }

    fn function(&mut self, strings: &[&'a str]) -> Option<Vec<(Op<'a>, usize)>> {
        let _sizes_flags_and_types = (self.take(5)?, self.sized()?);
        let words = self.list(Reader::word)?;
        let constants = self.list(|reader| reader.constant(strings))?;
        let _children_line_and_name = (self.list(Reader::number)?, self.number()?, self.number()?);
        let lines = self.lines(words.len())?;
        let (mut ops, mut at) = (Vec::new(), 0);
        while let Some(&word) = words.get(at) {
            let second = words.get(at + 1).map_or(0, |second| u32::from_le_bytes(*second) as usize);
            ops.push((decode(word, second, &constants), lines[at]));
            at += 1 + usize::from(WITH_SECOND_WORD.contains(&word[0]));
        }
        Some(ops)
    }

    /// Its text, if it is a string.
    fn constant(&mut self, strings: &[&'a str]) -> Option<Option<&'a str>> {
        let size = match self.byte()? {
            3 => return Some(strings.get(self.number()?.checked_sub(1)?).copied()),
            0 => 0,
            1 => 1,
            2 => 8,
            4 => 4,
            5 => self.list(Reader::number).map(|_| 0)?,
            6 => self.number().map(|_| 0)?,
            7 => 16,
            8 => self.list(|reader| reader.number().and(reader.word())).map(|_| 0)?,
            11 => 32,
            _ => return None,
        };
        self.take(size).map(|_| None)
    }

    /// Each word's line is the base of its interval plus an offset, and both are stored as differences.
    fn lines(&mut self, words: usize) -> Option<Vec<usize>> {
        let &[1, interval_bits] = self.take(2)? else { return None };
        let offsets = self.take(words)?;
        let (mut lines, mut base, mut offset) = (Vec::with_capacity(words), 0i32, 0u8);
        for interval in offsets.chunks(1 << interval_bits.min(30)) {
            base = base.wrapping_add(i32::from_le_bytes(self.word()?));
            for difference in interval {
                offset = offset.wrapping_add(*difference);
                lines.push(usize::try_from(base).ok()? + usize::from(offset));
            }
        }
        Some(lines)
    }
}

fn decode<'a>([opcode, a, b, c]: [u8; 4], second: usize, constants: &[Option<&'a str>]) -> Op<'a> {
    const LOAD_CONSTANT: u8 = 5;
    const GET_GLOBAL: u8 = 7;
    const SET_GLOBAL: u8 = 8;
    const GET_FIELD: u8 = 15;
    const CALLS: [u8; 2] = [21, 87];
    const TESTS: [u8; 5] = [25, 26, 27, 30, 77];
    let constant = if opcode == LOAD_CONSTANT { usize::from(u16::from_le_bytes([b, c])) } else { second };
    match (opcode, constants.get(constant).copied().flatten()) {
        (LOAD_CONSTANT, Some(text)) => Op::Text { into: a, text },
        (GET_GLOBAL, Some(name)) => Op::GetGlobal { into: a, name },
        (SET_GLOBAL, Some(name)) => Op::SetGlobal { name },
        (GET_FIELD, Some(name)) => Op::GetField { into: a, of: b, name },
        _ if CALLS.contains(&opcode) => Op::Call { function: a, arguments: b.checked_sub(1) },
        _ if TESTS.contains(&opcode) => Op::Test(a),
        _ => Op::Other(a),
    }
}
