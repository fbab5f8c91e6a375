//! Jobs as they are stored, which is how every host knows of them.

use serde::{Deserialize, Serialize};
use treadle_api::{CommandEnd, Confinement, ErrorCode, JobState, Projection, ThreadId};
use treadle_store::{FileLock, List};

use super::{Tape, spelled_end};
use crate::{Engine, Error, Result};

/// Add to it, and never change a meaning.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct JobBody {
    pub command: String,
    pub description: Option<String>,
    pub started_at: u64,
    pub confinement: Confinement,
    pub is_launch: bool,
    /// Those that it listens on now.
    pub ports: Vec<u16>,
    /// The last few that it has listened on.
    pub served: Vec<u16>,
    pub end: Option<CommandEnd>,
    /// The size of all of its output, once it has ended.
    pub length: u64,
}

pub struct Listed {
    pub number: u32,
    pub is_running: bool,
    pub is_elsewhere: bool,
    pub cursor: u64,
    pub body: JobBody,
}

impl Listed {
    pub fn view(&self, projection: &Projection) -> treadle_api::Job {
        let Self { number, is_running, is_elsewhere, body, .. } = self;
        treadle_api::Job {
            number: *number,
            command: projection.text(&body.command),
            description: body.description.as_deref().map(|text| projection.text(text)),
            state: if *is_running { JobState::Running } else { JobState::Ended { end: body.end.clone() } },
            started_at: body.started_at,
            confinement: body.confinement,
            ports: body.ports.iter().map(|&port| port.into()).collect(),
            is_launch: body.is_launch,
            is_elsewhere: *is_elsewhere,
        }
    }

    /// For the model, after its name.
    pub fn standing(&self) -> String {
        let ports: Vec<_> = self.body.ports.iter().map(|port| format!("localhost:{port}")).collect();
        match self.is_running {
            false => spelled_end(self.body.end.as_ref()),
            true if ports.is_empty() => "is running".into(),
            true => format!("is running, and listens on {}", ports.join(", ")),
        }
    }
}

impl Engine {
    /// The newest first.
    pub(crate) fn jobs(&self, thread: &ThreadId) -> Result<Vec<Listed>> {
        let station = self.station(thread);
        // The station's lock is held while a record is added or ended, so the two agree.
        let here = station.as_ref().map(|station| crate::lock(&station.jobs));
        let listed = |treadle_store::JobRecord { number, is_running, cursor, body }| {
            let is_elsewhere = is_running && here.as_ref().is_none_or(|here| !here.running.contains_key(&number));
            Ok(Listed { number, is_running, is_elsewhere, cursor, body: serde_json::from_str(&body)? })
        };
        self.store.jobs(thread)?.into_iter().map(listed).collect()
    }

    pub(crate) fn job(&self, thread: &ThreadId, number: u32) -> Result<Listed> {
        let missing = || Error::new(ErrorCode::NotFound, format!("The thread has no job {number}."));
        self.jobs(thread)?.into_iter().find(|job| job.number == number).ok_or_else(missing)
    }

    /// It is empty while another host runs the job.
    pub(crate) fn job_tape(&self, thread: &ThreadId, number: u32) -> Result<Tape> {
        if let Some(job) = self.station(thread).and_then(|station| station.job(number)) {
            return Ok(job.program.tape.clone());
        }
        let JobBody { length, end, .. } = self.job(thread, number)?.body;
        Ok(Tape::stored(self.store.job_output(thread, number)?, length, end))
    }

    pub(super) fn try_jobs_lock(&self, thread: &ThreadId) -> Result<Option<FileLock>> {
        Ok(self.store.try_lock(&format!("jobs-{thread}"))?)
    }

    /// Their processes went with their host.
    pub(crate) fn end_abandoned_jobs(&self, thread: &ThreadId) -> Result<()> {
        if self.store.thread(thread)?.jobs == 0 {
            return Ok(());
        }
        let Some(_lock) = self.try_jobs_lock(thread)? else { return Ok(()) };
        for Listed { number, body, .. } in self.jobs(thread)?.into_iter().filter(|job| job.is_running) {
            let body = serde_json::to_string(&JobBody { ports: Vec::new(), ..body })?;
            self.store.update_job(thread, number, &body, Some(""))?;
            self.note_job(thread, number, Some("ended when Treadle did"))?;
        }
        Ok(())
    }

    /// Has the agent told of a job at its next step. With no `news`, it knows already.
    pub(crate) fn note_job(&self, thread: &ThreadId, number: u32, news: Option<&str>) -> Result<()> {
        let notice = news.map(|news| format!("Job {number} {news}.").into());
        Ok(self.store.edit_list(List::Notices(thread), &[(format!("job {number}").into(), notice)])?)
    }
}
