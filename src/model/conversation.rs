//! The judge's end of a run in text, as the code that moves bytes sees it.

use super::Fault;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The answer is not complete yet.
    Asking,
    /// There is nothing more to send, so the program's input is closed once it has taken the rest.
    /// Its output is heard to the end.
    Listening,
    /// The answer is right. Only white space may follow.
    Answered,
    /// There has been a fault, and nothing more matters.
    Failed,
}

pub trait Conversation {
    /// Appends the opening message to `out`.
    fn open(&mut self, _out: &mut Vec<u8>) {}

    /// Takes the program's next bytes, cut anywhere, and appends the replies to `out`.
    fn hear(&mut self, bytes: &[u8], out: &mut Vec<u8>);

    fn stage(&self) -> Stage;

    /// The program's output has ended: in good order, or with this fault.
    fn end(&mut self, _fault: Option<Fault>) {}

    /// The last few lines of the transcript, shortened.
    fn last_lines(&self) -> Vec<String> {
        Vec::new()
    }
}
