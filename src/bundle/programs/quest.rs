//! The Final Quest: edit a list of words by commands, and print it at `Stop`.
//!
//! Comparing text is slow, so all the commands are read first. Each word then gets
//! a rank, which is its place in the order of `Sort`, and the list holds only ranks.

mod commands;
mod homes;
mod line;
mod list;
mod order;
mod ranking;
mod words;

use self::commands::{read_commands, Command};
use self::line::exit_code;
use self::list::List;
use self::order::Order;
use self::ranking::Ranking;
use std::io;
use std::io::BufReader;
use std::io::BufWriter;
use std::io::Read;
use std::io::Write;
use std::process::ExitCode;

const RULES: Rules = Rules {
    dictionary_sort: false,
    append_at_length: false,
    no_negative_delete: false,
};

/// The statement can be read in several ways.
pub(crate) struct Rules {
    /// `Sort` follows JavaScript's `localeCompare`, and not the order of bytes.
    pub(crate) dictionary_sort: bool,
    /// `Put w len` appends, as `Put w len+1` does.
    pub(crate) append_at_length: bool,
    /// `Delete -1` is skipped, and does not remove the first word.
    pub(crate) no_negative_delete: bool,
}

/// Rank 0 is the greatest word, since `Sort` descends.
type Rank = u32;

fn main() -> ExitCode {
    exit_code(solve(io::stdin().lock(), io::stdout().lock(), &RULES))
}

pub(crate) fn solve(input: impl Read, output: impl Write, rules: &Rules) -> io::Result<()> {
    let mut ranking = Ranking::new(Order::new(rules.dictionary_sort));
    let (list_len, commands) = read_commands(BufReader::new(input), &mut ranking)?;
    let (mut ranks, words) = ranking.finish();

    let mut list = List::new(&ranks[..list_len], list_len + commands.len(), words.len());
    ranks.drain(..list_len);
    ranks.shrink_to_fit();
    play(&mut list, commands, &ranks, rules);

    let mut output = BufWriter::new(output);
    for (position, &rank) in list.words().enumerate() {
        if position > 0 {
            output.write_all(b" ")?;
        }
        output.write_all(words.get(rank as usize))?;
    }
    output.write_all(b"\n")?;
    output.flush()
}

/// `arguments` are the words of all the commands, in order.
fn play(list: &mut List, commands: Vec<Command>, arguments: &[Rank], rules: &Rules) {
    let mut arguments = arguments.iter();
    let mut next_word = || *arguments.next().expect("each command has its words");

    for command in commands {
        let len = list.len() as i32;
        match command {
            Command::Delete(index) => {
                let min = if rules.no_negative_delete { 0 } else { -1 };
                if (min..len - 1).contains(&index) {
                    list.remove((index + 1) as usize);
                }
            }
            Command::Put(index) => {
                let word = next_word();
                if rules.append_at_length && index == len {
                    list.insert(len as usize, word);
                } else if (1..=len + 1).contains(&index) {
                    list.insert(index as usize - 1, word);
                }
            }
            Command::Swap => list.swap(next_word(), next_word()),
            Command::Replace => list.replace(next_word(), next_word()),
            Command::Sort => list.sort(),
            Command::Stop => break,
        }
    }
}
