//! Remote control, and the log as remote clients get it.

use futures_util::{StreamExt, future};
use treadle_api::*;
use treadle_store::{List, now};

use super::live::follow_store;
use crate::remote::Admission;
use crate::{Engine, Error, Records, Result, lock};

pub async fn watch_remote(engine: &Engine, (): ()) -> Result<Updates<Remote>> {
    follow_store(engine, |engine| {
        let (all, projection): (Admission, _) = (engine.record_in(List::Host)?, engine.projection(None));
        let served = lock(&engine.served_at).clone().transpose();
        let device = |it: crate::remote::Device| Device {
            name: projection.text(&it.name),
            id: it.id,
            controls: it.controls,
            added_at: it.added_at,
        };
        Ok(Remote {
            on: all.is_on,
            problem: served.as_ref().err().map(|error| crate::view::error(error, &projection)),
            address: served.ok().flatten().map(|address| projection.text(&address)),
            devices: all.devices.into_iter().map(device).collect(),
            code_expires_at: all.code.map(|code| code.expires_at).filter(|&at| at > now()),
        })
    })
}

pub async fn set_remote(engine: &Engine, SetRemote { on }: SetRemote) -> Result<()> {
    engine.change_in(List::Host, |all: &mut Admission| {
        all.is_on = on;
        all.code.take_if(|_| !on);
        Ok(())
    })?;
    engine.serve_if_wanted().await;
    Ok(())
}

pub async fn new_pairing_code(engine: &Engine, (): ()) -> Result<PairingCode> {
    engine
        .open_pairing()
        .map(|(code, expires_at)| PairingCode { code: engine.projection(None).text(&code), expires_at })
}

pub async fn revoke_device(engine: &Engine, OfDevice { device }: OfDevice) -> Result<()> {
    engine.change_in(List::Host, |all: &mut Admission| {
        let revoked = all.devices.extract_if(.., |it| it.id == device).next();
        revoked.map(drop).ok_or_else(|| Error::new(ErrorCode::NotFound, "There is no such device."))
    })
}

pub async fn watch_events(engine: &Engine, OfEvents { thread, after }: OfEvents) -> Result<Updates<EventPage>> {
    let projection = engine.projection(Some(&engine.store.thread(&thread)?.workspace));
    let page = move |page: Result<Records>| {
        let Records { records, has_more } =
            page.inspect_err(|error| tracing::warn!(%error, "a log could not be read")).ok()?;
        Some(EventPage { events: records.into_iter().map(|record| projection.json(record)).collect(), has_more })
    };
    Ok(engine.records(&thread, after)?.map(page).filter_map(future::ready).boxed())
}
