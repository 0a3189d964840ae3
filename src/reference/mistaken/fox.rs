//! A game that does not end where it should.

use super::mistake::Mistake;
use crate::reference::winning_move;

pub(super) fn solve(input: &str, mistakes: &[Mistake]) -> String {
    let reply_to_foxen = mistakes.iter().find_map(|mistake| match mistake {
        Mistake::AnswersFoxen(word) => Some(*word),
        _ => None,
    });
    let mut answer = String::new();
    let skipped = usize::from(mistakes.contains(&Mistake::SkipsLastMove));
    for played in input.lines().take(input.lines().count() - skipped).skip(1) {
        answer.extend(winning_move(played).or(reply_to_foxen).map(|reply| format!("{reply}\n")));
        if played == "Foxen" && !mistakes.contains(&Mistake::PlaysOn) {
            break;
        }
    }
    answer
}
