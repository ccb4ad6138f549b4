//! PulseAudio's protocol, which PipeWire speaks too. Unlike ALSA, it needs no library to build against.

use std::error::Error;
use std::io::BufReader;
use std::os::unix::net::UnixStream;

use pulseaudio::protocol::{self, Command, CommandReply, ProtocolError};
use tilewright_runtime::{SAMPLE_RATE, SoundOutput};

/// Two channels of 32-bit floats.
const FRAME_BYTES: u32 = 8;
/// The sound that the server keeps ready: 40 ms.
const BUFFER_BYTES: u32 = SAMPLE_RATE / 25 * FRAME_BYTES;

pub fn play(output: SoundOutput) -> Result<(), Box<dyn Error>> {
    let path = pulseaudio::socket_path_from_env().ok_or("no PulseAudio or PipeWire server is running")?;
    let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok()).unwrap_or_default();
    Ok(stream(UnixStream::connect(path)?, cookie, output)?)
}

/// Answers the server's requests for samples until it goes away.
fn stream(socket: UnixStream, cookie: Vec<u8>, mut output: SoundOutput) -> Result<(), ProtocolError> {
    let mut server = Server { socket: BufReader::new(socket), version: protocol::MAX_VERSION, asked: 0 };
    let auth = protocol::AuthParams { version: server.version, supports_shm: false, supports_memfd: false, cookie };
    server.version = server.version.min(server.ask::<protocol::AuthReply>(Command::Auth(auth))?.version);
    let mut props = protocol::Props::new();
    props.set(protocol::Prop::ApplicationName, c"Tilewright");
    server.ask::<protocol::SetClientNameReply>(Command::SetClientName(props))?;
    let stream: protocol::CreatePlaybackStreamReply = server.ask(Command::CreatePlaybackStream(stream_params()))?;

    let (mut wanted, mut samples) = (stream.requested_bytes, Vec::new());
    loop {
        while wanted >= FRAME_BYTES {
            let frames = wanted.min(BUFFER_BYTES) / FRAME_BYTES;
            samples.resize(frames as usize * 2, 0.0);
            output.fill(&mut samples, 2);
            let bytes: Vec<u8> = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
            protocol::write_memblock(server.socket.get_mut(), stream.channel, &bytes, 0)?;
            wanted -= frames * FRAME_BYTES;
        }
        if let Some(Command::Request(request)) = server.next_command()? {
            wanted = wanted.saturating_add(request.length);
        }
    }
}

fn stream_params() -> protocol::PlaybackStreamParams {
    let mut props = protocol::Props::new();
    props.set(protocol::Prop::MediaName, c"Game");
    protocol::PlaybackStreamParams {
        sample_spec: protocol::SampleSpec {
            format: protocol::SampleFormat::Float32Le,
            channels: 2,
            sample_rate: SAMPLE_RATE,
        },
        channel_map: protocol::ChannelMap::stereo(),
        sink_name: Some(protocol::DEFAULT_SINK.to_owned()),
        buffer_attr: protocol::stream::BufferAttr { target_length: BUFFER_BYTES, ..Default::default() },
        flags: protocol::stream::StreamFlags { adjust_latency: true, ..Default::default() },
        props,
        ..Default::default()
    }
}

struct Server {
    socket: BufReader<UnixStream>,
    version: u16,
    asked: u32,
}

impl Server {
    fn ask<R: CommandReply>(&mut self, command: Command) -> Result<R, ProtocolError> {
        self.asked += 1;
        protocol::write_command_message(self.socket.get_mut(), self.asked, &command, self.version)?;
        Ok(protocol::read_reply_message(&mut self.socket, self.version)?.1)
    }

    /// `None` for a notice that the library cannot parse. Reading it whole first keeps the connection in step.
    fn next_command(&mut self) -> Result<Option<Command>, ProtocolError> {
        use std::io::Read;
        let mut message = vec![0; protocol::DESCRIPTOR_SIZE];
        self.socket.read_exact(&mut message)?;
        let length = protocol::read_descriptor(&mut &message[..])?.length;
        self.socket.by_ref().take(length.into()).read_to_end(&mut message)?;
        Ok(protocol::read_command_message(&mut &message[..], self.version).ok().map(|(_, command)| command))
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use tilewright_runtime::Mixer;

    use super::*;

    #[test]
    fn a_server_gets_as_much_sound_as_it_asks_for_until_it_hangs_up() {
        const VERSION: u16 = protocol::MAX_VERSION;
        fn answer(server: &mut BufReader<UnixStream>, reply: impl CommandReply) -> Command {
            let (number, command) = protocol::read_command_message(server, VERSION).unwrap();
            protocol::write_reply_message(server.get_mut(), number, &reply, VERSION).unwrap();
            command
        }
        fn receive(server: &mut BufReader<UnixStream>) -> (u32, u32) {
            let block = protocol::read_descriptor(server).unwrap();
            server.read_exact(&mut vec![0; block.length as usize]).unwrap();
            (block.channel, block.length)
        }

        let (ours, theirs) = UnixStream::pair().unwrap();
        let player = std::thread::spawn(|| stream(ours, vec![0; 256], Mixer::new().1));
        let mut server = BufReader::new(theirs);
        answer(&mut server, protocol::AuthReply { version: VERSION, use_memfd: false, use_shm: false });
        answer(&mut server, protocol::SetClientNameReply { client_id: 1 });
        let protocol::PlaybackStreamParams { sample_spec, channel_map, .. } = stream_params();
        let created = protocol::CreatePlaybackStreamReply {
            channel: 7,
            requested_bytes: 804,
            sample_spec,
            channel_map,
            ..Default::default()
        };
        let Command::CreatePlaybackStream(params) = answer(&mut server, created) else {
            panic!("no stream was asked for")
        };
        assert_eq!((params.sample_spec, params.buffer_attr.target_length), (sample_spec, 15_360));
        assert_eq!(receive(&mut server), (7, 800));

        for command in [Command::Started(7), Command::Request(protocol::Request { channel: 7, length: 12 })] {
            protocol::write_command_message(server.get_mut(), u32::MAX, &command, VERSION).unwrap();
        }
        assert_eq!(receive(&mut server), (7, 16));
        drop(server);
        assert!(player.join().unwrap().is_err());
    }
}
