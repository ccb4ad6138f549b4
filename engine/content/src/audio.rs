//! Decoded sound files.

use std::io::Cursor;
use std::panic::catch_unwind;

use hound::{SampleFormat, WavReader};
use lewton::inside_ogg::OggStreamReader;

/// The most frames in one file: nearly six minutes at 48 kHz.
const MAX_FRAMES: usize = 1 << 24;

/// Left and right samples.
#[derive(Debug, PartialEq, Eq)]
pub struct Audio {
    pub sample_rate: u32,
    pub frames: Vec<[i16; 2]>,
}

impl Audio {
    /// Reads a WAV or an Ogg Vorbis file, or says what is wrong with it.
    pub fn decode(bytes: &[u8]) -> Result<Audio, String> {
        let decode = match bytes.first_chunk() {
            Some(b"RIFF") => decode_wav,
            Some(b"OggS") => decode_vorbis,
            _ => return Err("this is neither a WAV nor an Ogg Vorbis file".into()),
        };
        let audio = catch_unwind(|| decode(bytes)).unwrap_or_else(|_| Err("this sound file is damaged".into()))?;
        if audio.frames.is_empty() { Err("this file holds no sound".into()) } else { Ok(audio) }
    }

    fn from_samples(
        sample_rate: u32,
        channels: u16,
        mut samples: impl Iterator<Item = Result<i16, String>>,
    ) -> Result<Audio, String> {
        if !(1..=2).contains(&channels) {
            return Err(format!("this file has {channels} channels, but only mono and stereo can be played"));
        }
        if !(1000..=384_000).contains(&sample_rate) {
            return Err(format!("this file's sample rate is {sample_rate} Hz, but must be from 1000 to 384000"));
        }
        let mut frames = Vec::new();
        while let Some(left) = samples.next().transpose()? {
            if frames.len() == MAX_FRAMES {
                return Err(format!("this sound is longer than {} seconds", MAX_FRAMES / sample_rate as usize));
            }
            let right = if channels == 2 { samples.next().transpose()? } else { None };
            frames.push([left, right.unwrap_or(left)]);
        }
        Ok(Audio { sample_rate, frames })
    }
}

fn decode_wav(bytes: &[u8]) -> Result<Audio, String> {
    let explain = |error| match error {
        hound::Error::IoError(_) => "this WAV file is cut short".to_owned(),
        hound::Error::Unsupported => "this WAV file is compressed: save it as PCM, or as Ogg Vorbis".to_owned(),
        error => format!("this WAV file cannot be read: {error}"),
    };
    let mut reader = WavReader::new(bytes).map_err(explain)?;
    let spec = reader.spec();
    let samples: Box<dyn Iterator<Item = hound::Result<i16>>> = match spec.sample_format {
        SampleFormat::Float => Box::new(reader.samples::<f32>().map(|sample| Ok((sample? * 32768.0) as i16))),
        SampleFormat::Int => {
            let unused_bits = 32 - u32::from(spec.bits_per_sample.clamp(1, 32));
            Box::new(reader.samples::<i32>().map(move |sample| Ok((sample? << unused_bits >> 16) as i16)))
        }
    };
    Audio::from_samples(spec.sample_rate, spec.channels, samples.map(|sample| sample.map_err(explain)))
}

fn decode_vorbis(bytes: &[u8]) -> Result<Audio, String> {
    let explain = |error| format!("this Ogg file is damaged, or is not Vorbis: {error}");
    let mut reader = OggStreamReader::new(Cursor::new(bytes)).map_err(explain)?;
    let (sample_rate, channels) = (reader.ident_hdr.audio_sample_rate, reader.ident_hdr.audio_channels);
    let samples = std::iter::from_fn(|| reader.read_dec_packet_itl().transpose()).flat_map(|packet| {
        let (samples, error) =
            packet.map_or_else(|error| (Vec::new(), Some(explain(error))), |samples| (samples, None));
        samples.into_iter().map(Ok).chain(error.map(Err))
    });
    Audio::from_samples(sample_rate, channels.into(), samples)
}

#[cfg(test)]
mod tests {
    use hound::{WavSpec, WavWriter};

    use super::*;

    fn wav<T: hound::Sample + Copy>(channels: u16, bits: u16, sample_format: SampleFormat, samples: &[T]) -> Vec<u8> {
        let mut file = Cursor::new(Vec::new());
        let spec = WavSpec { channels, sample_rate: 8000, bits_per_sample: bits, sample_format };
        let mut writer = WavWriter::new(&mut file, spec).unwrap();
        samples.iter().for_each(|&sample| writer.write_sample(sample).unwrap());
        writer.finalize().unwrap();
        file.into_inner()
    }

    #[test]
    fn every_sample_format_gives_the_same_sound() {
        let mut files = [8, 16, 24, 32]
            .map(|bits| wav(2, bits, SampleFormat::Int, &[1i32 << (bits - 2), -1 << (bits - 1)]))
            .to_vec();
        files.push(wav(2, 32, SampleFormat::Float, &[0.5f32, -1.0]));
        for file in files {
            assert_eq!(Audio::decode(&file), Ok(Audio { sample_rate: 8000, frames: vec![[16384, -32768]] }));
        }
        assert_eq!(Audio::decode(&wav(1, 16, SampleFormat::Int, &[7i16, 8])).unwrap().frames, [[7, 7], [8, 8]]);
    }

    #[test]
    fn bad_files_say_what_is_wrong() {
        let error = |bytes: &[u8]| Audio::decode(bytes).unwrap_err();
        let good = wav(1, 16, SampleFormat::Int, &[1i16; 9]);
        assert_eq!(error(b"ID3 an mp3"), "this is neither a WAV nor an Ogg Vorbis file");
        assert_eq!(error(&good[..good.len() - 3]), "this WAV file is cut short");
        assert_eq!(error(&wav::<i16>(1, 16, SampleFormat::Int, &[])), "this file holds no sound");
        assert!(error(&wav(3, 16, SampleFormat::Int, &[0i16; 3])).contains("3 channels"));
        assert!(error(b"OggS and nothing").starts_with("this Ogg file is damaged"));
    }
}
