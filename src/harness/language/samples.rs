//! The small inputs on which a build tries a script, to see how it reads and whether its site
//! could run it.

use super::set_up::{SetUpContext, Values};
use crate::harness::error::Result;
use crate::puzzle::Puzzle;
use crate::{reference, Rules};

/// The published example comes first. The others take the paths that it leaves out.
fn inputs(puzzle: Puzzle) -> &'static [&'static str] {
    match puzzle {
        Puzzle::Fox => &[
            include_str!("../../../data/samples/fox/sample.in"),
            "2\nPaper\nRock\n",
            "1\nFoxen\n",
        ],
        Puzzle::Ball => &[
            include_str!("../../../data/samples/ball/three-friends.in"),
            include_str!("../../../data/samples/ball/no-friends.in"),
        ],
        Puzzle::Quest => &[
            include_str!("../../../data/samples/quest/example-1.in"),
            "a c b\nDelete 9\nPut d 9\nSwap a x\nReplace y x\nSort\nStop\n",
            "a\nStop\n",
        ],
    }
}

/// Saves each as `sample-N.in`, with its answer as `sample-N.out`. N counts from 1.
pub(super) fn save(context: &SetUpContext) -> Result<Values> {
    let SetUpContext {
        puzzle, workspace, ..
    } = context;
    for (input, number) in inputs(*puzzle).iter().zip(1..) {
        let answer = reference::solve(*puzzle, input, Rules::default());
        let answer = answer.expect("the samples are valid");
        workspace.save(&format!("sample-{number}.in"), input.as_bytes())?;
        workspace.save(&format!("sample-{number}.out"), answer.as_bytes())?;
    }
    Ok(Values::new())
}
