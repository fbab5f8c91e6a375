//! The handlers of the command list. Every error passes the projection here.

mod answers;
mod approvals;
mod artifacts;
mod aside;
mod budgets;
mod drafts;
mod folders;
mod images;
mod messages;
mod paths;
mod projects;
mod providers;
mod queue;
mod review;
mod rules;
mod safety;
mod search;
mod threads;
mod watch_thread;

use treadle_api::*;

pub use folders::folder_rule;
pub use paths::Listing;
pub use review::ReviewState;

use crate::Engine;

/// Routes each command to the function of its name in a module.
macro_rules! route {
    ($($module:ident::$command:ident($input:ty) -> $output:ty;)*) => {
        impl Commands for Engine {
            $(async fn $command(&self, input: $input) -> Result<$output, ApiError> {
                $module::$command(self, input).await.map_err(|error| self.report(&error))
            })*
        }
    };
}

route! {
    projects::launch_folder(HostFolder) -> ();
    projects::pick_folder(()) -> Option<ProjectId>;
    projects::close_project(OfProject) -> ();
    projects::watch_overview(()) -> Updates<Overview>;
    projects::read_file(OfFile) -> FileText;
    projects::open_link(OpenLink) -> ();

    messages::start_thread(StartThread) -> ThreadId;
    messages::send_message(SendMessage) -> ();
    messages::resume_thread(OfThread) -> ();
    answers::answer_request(AnswerRequest) -> ();
    queue::unqueue_message(OfQueuedMessage) -> ();
    queue::edit_queued(EditQueued) -> ();
    queue::move_queued(MoveQueued) -> ();
    aside::ask_aside(AskAside) -> Updates<Aside>;

    threads::list_threads(()) -> Vec<ThreadRow>;
    threads::stop_thread(OfThread) -> ();
    threads::older_items(OlderItems) -> ItemPage;
    threads::rename_thread(RenameThread) -> ();
    threads::archive_thread(ArchiveThread) -> ();
    threads::set_mode(SetMode) -> ();
    threads::set_model(SetModel) -> ();
    threads::set_effort(SetEffort) -> ();
    threads::reveal_thread(OfThread) -> ();
    threads::export_thread(ExportThread) -> bool;
    artifacts::read_artifact(ReadArtifact) -> ArtifactPage;
    watch_thread::watch_thread(OfThread) -> Updates<ThreadUpdate>;

    search::search(Search) -> Vec<Hit>;
    paths::complete_path(CompletePath) -> Vec<PathMatch>;

    rules::access(OfAccess) -> Access;
    rules::add_rule(AddRule) -> ();
    rules::revoke_rule(RevokeRule) -> ();
    rules::trust_project(TrustProject) -> ();
    safety::protection(()) -> Protection;
    safety::set_safety(SetSafety) -> ();
    approvals::list_approvals(ListApprovals) -> ApprovalPage;
    folders::add_folder(OfThread) -> bool;
    folders::remove_folder(RemoveFolder) -> ();

    budgets::spending(OfSpending) -> Spending;
    budgets::set_budget(SetBudget) -> ();

    images::draft_images(DraftSlot) -> Vec<Attachment>;
    images::attach_image(AttachImage) -> Option<Attachment>;
    images::detach_image(DetachImage) -> ();
    images::load_image(OfImage) -> DataUrl;

    drafts::load_draft(DraftSlot) -> Shown;
    drafts::save_draft(SaveDraft) -> ();
    drafts::save_position(SavePosition) -> ();
    drafts::load_preferences(()) -> Preferences;
    drafts::save_preferences(Preferences) -> ();

    review::watch_review(OfWorkspace) -> Updates<Review>;
    review::file_diff(OfChangedFile) -> FileDiff;
    review::commit(Commit) -> CommitOutcome;
    review::cancel_commit(OfWorkspace) -> ();

    providers::setup(()) -> Setup;
    providers::list_providers(()) -> Providers;
    providers::paste_key(OfProvider) -> ();
    providers::forget_key(OfProvider) -> ();
    providers::save_provider(SaveProvider) -> ();
    providers::remove_provider(OfProvider) -> ();
    providers::model_info(OfModel) -> ModelInfo;
    providers::save_model_facts(SaveModelFacts) -> ();
    providers::set_fallbacks(SetFallbacks) -> ();
    providers::pull_model(OfModel) -> Updates<PullProgress>;
    providers::test_model(OfModel) -> ConnectionTest;
    providers::set_default_model(OfModel) -> ();
}
