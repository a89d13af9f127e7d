//! Holds a conversation with a program, or with whoever is on stdin and stdout.

use super::ending;
use crate::model::{Conversation, Reason, Result};
use crate::process::{self, Program, Until, Usage};

/// What is known of a program's run beside its row.
#[derive(Default)]
pub struct Evidence {
    pub usage: Usage,
    pub last_lines: Vec<String>,
    /// The end of what a package's interactor and checker had to say.
    pub judges_messages: Vec<u8>,
}

/// Fails only if the program cannot be started.
pub fn with_program(program: &Program, conversation: &mut dyn Conversation) -> Result<Evidence> {
    let ending = process::converse(program, conversation)?;
    // All that it wrote has been judged by now, so a fault of protocol comes before this one.
    conversation.end(ending::fault(
        &ending,
        &program.limits,
        conversation.stage(),
    ));
    Ok(Evidence {
        usage: ending.usage,
        last_lines: conversation.last_lines(),
        judges_messages: Vec::new(),
    })
}

/// How a conversation on stdin and stdout ends.
#[derive(Clone, Copy)]
pub struct Stdio {
    pub until: Until,
    /// The longest silence that the program may keep.
    pub idle_seconds: Option<f64>,
}

pub fn with_stdio(stdio: Stdio, conversation: &mut dyn Conversation) -> Result<()> {
    let is_idle = process::converse_on_stdio(conversation, stdio.until, stdio.idle_seconds)?;
    conversation.end(stdio.idle_seconds.filter(|_| is_idle).map(|seconds| {
        Reason::IDLE.because(format!(
            "the program had been silent for {seconds} s; it may not flush its output, or it has \
             ended and the host keeps its pipe open"
        ))
    }));
    Ok(())
}
