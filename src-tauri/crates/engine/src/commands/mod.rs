//! The handlers of the command list. Every error passes the projection here.

mod drafts;
mod messages;
mod projects;
mod providers;
mod review;
mod threads;
mod watch_thread;

use treadle_api::*;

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
    messages::unqueue_message(OfQueuedMessage) -> ();
    messages::answer_request(AnswerRequest) -> ();

    threads::list_threads(()) -> Vec<ThreadRow>;
    threads::stop_thread(OfThread) -> ();
    threads::older_items(OlderItems) -> ItemPage;
    threads::rename_thread(RenameThread) -> ();
    threads::archive_thread(ArchiveThread) -> ();
    threads::set_mode(SetMode) -> ();
    threads::set_model(SetModel) -> ();
    watch_thread::watch_thread(OfThread) -> Updates<ThreadUpdate>;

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
    providers::set_server(SetServer) -> ();
    providers::test_model(OfModel) -> ConnectionTest;
    providers::set_default_model(OfModel) -> ();
}
