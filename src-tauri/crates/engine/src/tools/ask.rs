use serde::{Deserialize, Serialize};
use serde_json::json;
use treadle_api::{Answer, AskedQuestion, Choice, Projection, Question, QuestionOption, ToolCall};

use super::{Clearance, Context, Effect, Offer, Prepared, Proposal, Refusal, Spec, Tool, parser};
use crate::log::{Detail, Outcome};

const MAX_QUESTIONS: usize = 4;
const MAX_OPTIONS: usize = 8;

pub const SPEC: Spec = Spec {
    name: "AskUserQuestion",
    effect: Effect::Question,
    offer: Offer::Always,
    description: "Asks the user one to four questions and waits for the answers. Offer two to four options, the one you \
        recommend first, or none for a free-text answer. The user can always write their own, so add no \"Other\".",
    schema: || {
        json!({"type": "object", "required": ["questions"], "properties": {"questions": {"type": "array", "items": {
            "type": "object", "required": ["question"], "properties": {
                "question": {"type": "string"},
                "header": {"type": "string", "description": "A label of a word or two"},
                "multiSelect": {"type": "boolean", "description": "Let the user pick several options"},
                "options": {"type": "array", "items": {"type": "object", "required": ["label", "description"], "properties": {
                    "label": {"type": "string"},
                    "description": {"type": "string", "description": "What choosing it means"},
                }}},
            },
        }}}})
    },
    parse: parser::<Ask>,
};

#[derive(Deserialize)]
struct Ask {
    questions: Vec<QuestionInput>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct QuestionInput {
    question: String,
    header: Option<String>,
    #[serde(default)]
    options: Vec<OptionInput>,
    #[serde(default, rename = "multiSelect")]
    multiple: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct OptionInput {
    label: String,
    #[serde(default)]
    description: String,
}

impl QuestionInput {
    pub fn view(&self, projection: &Projection) -> Question {
        let option = |option: &OptionInput| QuestionOption {
            label: projection.text(&option.label),
            description: projection.text(&option.description),
        };
        Question {
            question: projection.text(&self.question),
            header: self.header.as_deref().map(|header| projection.text(header)),
            options: self.options.iter().map(option).collect(),
            multiple: self.multiple,
        }
    }

    /// The chosen labels, then any text. None if the choice does not fit the question.
    pub fn answer(&self, choice: &Choice) -> Option<Vec<String>> {
        let labels =
            choice.options.iter().map(|&index| self.options.get(index as usize).map(|option| option.label.clone()));
        let text = choice.text.as_deref().map(str::trim).filter(|text| !text.is_empty());
        let answer: Vec<_> = labels.chain(text.map(|text| Some(text.into()))).collect::<Option<_>>()?;
        let most = if self.multiple { self.options.len() } else { 1 };
        (!answer.is_empty() && choice.options.len() <= most).then_some(answer)
    }
}

impl Tool for Ask {
    fn prepare(self: Box<Self>, _: Context) -> Result<Prepared, Refusal> {
        let is_unfit = |asked: &QuestionInput| {
            asked.question.trim().is_empty()
                || asked.options.len() > MAX_OPTIONS
                || asked.options.iter().any(|option| option.label.trim().is_empty())
        };
        if !(1..=MAX_QUESTIONS).contains(&self.questions.len()) || self.questions.iter().any(is_unfit) {
            return Err(Refusal(format!(
                "Ask 1 to {MAX_QUESTIONS} questions, each with text and at most {MAX_OPTIONS} labelled options."
            )));
        }
        let proposal = Proposal::Questions { questions: self.questions.clone() };
        Ok(Prepared::new(Some(proposal), async move |Clearance { answer, .. }| {
            let choices = if let Answer::Choices { choices } = answer { choices } else { Vec::new() };
            let answers: Vec<_> = self
                .questions
                .iter()
                .zip(&choices)
                .map(|(asked, choice)| asked.answer(choice).unwrap_or_default())
                .collect();
            let pairs = self
                .questions
                .iter()
                .zip(&answers)
                .map(|(asked, answer)| format!("\n{}: {}", json!(asked.question), json!(answer)));
            Ok(Outcome::succeeded(format!("The user answered:{}", pairs.collect::<String>()))
                .with(Detail::Answers { answers }))
        }))
    }

    fn view(&self, detail: Option<&Detail>, projection: &Projection) -> ToolCall {
        let answers = if let Some(Detail::Answers { answers }) = detail { answers.as_slice() } else { &[] };
        let asked = |(nth, asked): (usize, &QuestionInput)| AskedQuestion {
            question: projection.text(&asked.question),
            answer: answers.get(nth).into_iter().flatten().map(|text| projection.text(text)).collect(),
        };
        ToolCall::Questions { asked: self.questions.iter().enumerate().map(asked).collect() }
    }
}
