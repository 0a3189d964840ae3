//! The known mistakes, and the advice for each.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mistake {
    PlaysOn,
    /// It holds the word that is printed for Foxen.
    AnswersFoxen(&'static str),
    SkipsLastMove,
    LosesLastRow,
    SkipsFirstCommand,
    SkipsLastCommand,
    SplitsNames,
    PutRefusedAtEnd,
    PutRefusedAtLastTwo,
    LastIndexIsLen,
    LastIndexIsLenMinusOne,
    PutAppendsPastEnd,
    PutRefusedAtFront,
    PutWrapsAtZero,
    PutWraps,
    DeleteWraps,
    DeletesByValue,
    DeletesEveryCopy,
    SwapsEveryCopy,
    SwapsLastCopies,
    SwapSearchesAgain,
    ReplacesEveryCopy,
    ReplacesLastCopy,
    ReplacesInsideWords,
    ReplaceWrapsWhenAbsent,
    SortsAscending,
    SortOnlyReverses,
    SortDoesNothing,
}

impl Mistake {
    /// One sentence that says what the solution does, and what to change.
    pub(crate) fn advice(self) -> &'static str {
        match self {
            Self::PlaysOn => "It plays on after Foxen: end the game at the first Foxen.",
            Self::AnswersFoxen(_) => "It answers Foxen: print nothing for that move.",
            Self::SkipsLastMove => {
                "It never answers the last move: take all N moves, and do not count the rest of \
                 the count's line as one."
            }
            Self::LosesLastRow => "It leaves out the last line: print one for each of the N rows.",
            Self::SkipsFirstCommand => {
                "It skips the first command: obey every line after the list."
            }
            Self::SkipsLastCommand => "It skips the last command: obey every line before Stop.",
            Self::SplitsNames => {
                "It splits names at spaces: read whole lines, and cut each at \" passes the ball \
                 to \"."
            }
            Self::PutRefusedAtEnd => {
                "It refuses Put at len+1, which appends a word: accept every index from 1 to \
                 len+1."
            }
            Self::PutRefusedAtLastTwo => {
                "It refuses Put at len+1 and at len: accept every index from 1 to len+1."
            }
            Self::LastIndexIsLen => {
                "It takes \"the last index\" for len, so Put appends at len and is refused at \
                 len+1: insert at index-1 for every index from 1 to len+1."
            }
            Self::LastIndexIsLenMinusOne => {
                "It takes \"the last index\" for len-1, so Put appends there: drop that special \
                 case, and always insert at index-1."
            }
            Self::PutAppendsPastEnd => {
                "It appends when Put's index is beyond the end: skip every index above len+1."
            }
            Self::PutRefusedAtFront => {
                "It refuses Put at 1, which puts a word first: let index-1 be 0."
            }
            Self::PutWrapsAtZero => {
                "Put at 0 becomes the negative index -1, which wraps round to the end: skip \
                 every index below 1."
            }
            Self::PutWraps => {
                "A negative index in Put wraps round to the end: skip every index below 1."
            }
            Self::DeleteWraps => {
                "A negative index in Delete wraps round to the end: skip every index below -1."
            }
            Self::DeletesByValue => {
                "It deletes by value, so an earlier copy of the word goes: remove by position, \
                 at index+1."
            }
            Self::DeletesEveryCopy => {
                "It deletes every copy of the word: remove only the one at index+1."
            }
            Self::SwapsEveryCopy => {
                "It swaps every copy of the two words: swap only the first of each."
            }
            Self::SwapsLastCopies => {
                "It swaps the last copies of the two words: stop each search at the first."
            }
            Self::SwapSearchesAgain => {
                "Swap looks for the second word after writing it, and so undoes itself: find \
                 both positions before changing either."
            }
            Self::ReplacesEveryCopy => {
                "It replaces every copy of the word: replace only the first."
            }
            Self::ReplacesLastCopy => {
                "It replaces the last copy of the word: stop the search at the first."
            }
            Self::ReplacesInsideWords => "It replaces inside longer words: compare whole words.",
            Self::ReplaceWrapsWhenAbsent => {
                "Replace takes the -1 of a failed search for the last position: skip the command \
                 if the word is absent."
            }
            Self::SortsAscending => "Its Sort is ascending: sort in descending order.",
            Self::SortOnlyReverses => "Its Sort only reverses the list: sort it first.",
            Self::SortDoesNothing => {
                "Its Sort changes nothing: compare the words as text, and keep the sorted list."
            }
        }
    }
}
