//! Listening to a WebSocket over a connection that the caller has made.

use std::io;
use std::sync::Arc;

use futures_util::stream::BoxStream;
use futures_util::{StreamExt, TryStreamExt, future};
use rustls_platform_verifier::ConfigVerifierExt;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use url::Url;

const MESSAGE_BYTES: usize = 1024 * 1024;

/// It ends when the other side closes. A binary message is given by its size.
pub type Messages = BoxStream<'static, io::Result<String>>;

pub async fn listen(url: &Url, stream: TcpStream) -> io::Result<Messages> {
    if url.scheme() == "ws" {
        return messages(url, stream).await;
    }
    crate::client::install_cryptography();
    let config = Arc::new(rustls::ClientConfig::with_platform_verifier().map_err(io::Error::other)?);
    let name = url.host_str().unwrap_or_default().trim_matches(['[', ']']).to_owned();
    let name = name.try_into().map_err(io::Error::other)?;
    messages(url, tokio_rustls::TlsConnector::from(config).connect(name, stream).await?).await
}

async fn messages(url: &Url, stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static) -> io::Result<Messages> {
    let config = WebSocketConfig::default().max_message_size(Some(MESSAGE_BYTES)).max_frame_size(Some(MESSAGE_BYTES));
    let opened = tokio_tungstenite::client_async_with_config(url.as_str(), stream, Some(config)).await;
    let text = |message| match message {
        Message::Text(text) => Some(text.to_string()),
        Message::Binary(bytes) => Some(format!("[{} bytes that are not text]", bytes.len())),
        _ => None,
    };
    let (socket, _) = opened.map_err(io::Error::other)?;
    Ok(socket.map_err(io::Error::other).try_filter_map(move |message| future::ok(text(message))).boxed())
}
