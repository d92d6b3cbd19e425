// Package archive is the file that saves and recordings share.
//
// A file is a line that says what it is, a zero byte, a 32-bit little-endian format version, and a value
// in CBOR with every field stored by its name. The value is compressed by gzip, whose length and CRC-32
// are the checksum.
package archive

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/fxamacker/cbor/v2"
)

// MaxBytes is the most that a file may hold, uncompressed.
const MaxBytes = 2 << 30

// Raw is an encoded value within another, to be decoded once its type is known.
type Raw = cbor.RawMessage

// Marshal encodes a value, always to the same bytes.
func Marshal(value any) (Raw, error) {
	encoding, err := cbor.CoreDetEncOptions().EncMode()
	if err != nil {
		return nil, err
	}
	return encoding.Marshal(value)
}

// Unmarshal decodes what Marshal encoded. Fields that either side lacks are skipped.
func Unmarshal(encoded Raw, into any) error {
	decoding, err := cbor.DecOptions{MaxArrayElements: math.MaxInt32}.DecMode()
	if err != nil {
		return err
	}
	return decoding.Unmarshal(encoded, into)
}

// Format is one kind of file.
type Format struct {
	Noun    string // what it is, such as "save"
	Version uint32
}

// Magic returns the bytes that every such file begins with.
func (f Format) Magic() []byte { return []byte("aftermath " + f.Noun + "\n\x00") }

// Write writes a value as a file.
func (f Format) Write(out io.Writer, value any) error {
	body, err := Marshal(value)
	if err != nil {
		return err
	}
	if _, err := out.Write(binary.LittleEndian.AppendUint32(f.Magic(), f.Version)); err != nil {
		return err
	}
	compressor, err := gzip.NewWriterLevel(out, gzip.BestSpeed)
	if err != nil {
		return err
	}
	_, err = compressor.Write(body)
	return errors.Join(err, compressor.Close())
}

// Read decodes a file. It refuses one of another kind or version, and one that is damaged.
func (f Format) Read(in io.Reader, into any) error {
	magic := f.Magic()
	header := make([]byte, len(magic)+4)
	if _, err := io.ReadFull(in, header); err != nil || !bytes.HasPrefix(header, magic) {
		return fmt.Errorf("this is not an Aftermath %s", f.Noun)
	}
	if version := binary.LittleEndian.Uint32(header[len(magic):]); version != f.Version {
		return fmt.Errorf("the %s is in format %d, and this release reads format %d", f.Noun, version, f.Version)
	}
	var body []byte
	decompressor, err := gzip.NewReader(in)
	if err == nil {
		body, err = io.ReadAll(io.LimitReader(decompressor, MaxBytes+1))
	}
	if int64(len(body)) > MaxBytes {
		return fmt.Errorf("the %s holds more than the limit of 2 GiB", f.Noun)
	}
	if err == nil {
		err = Unmarshal(body, into)
	}
	if err != nil {
		return fmt.Errorf("the %s is damaged: %w", f.Noun, err)
	}
	return nil
}
