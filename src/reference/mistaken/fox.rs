//! A game that Foxen does not end as it should.

use super::mistake::Mistake;
use crate::reference::winning_move;

pub(super) fn solve(input: &str, mistakes: &[Mistake]) -> String {
    let reply_to_foxen = mistakes.iter().find_map(|mistake| match mistake {
        Mistake::AnswersFoxen(word) => Some(*word),
        _ => None,
    });
    let mut answer = String::new();
    for played in input.lines().skip(1) {
        answer.extend(winning_move(played).or(reply_to_foxen).map(|reply| format!("{reply}\n")));
        if played == "Foxen" && !mistakes.contains(&Mistake::PlaysOn) {
            break;
        }
    }
    answer
}
