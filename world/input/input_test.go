package input_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/world/input"
)

func compressed(t *testing.T, content []byte) []byte {
	t.Helper()
	var buffer bytes.Buffer
	writer := gzip.NewWriter(&buffer)
	_, err := writer.Write(content)
	require.NoError(t, err)
	require.NoError(t, writer.Close())
	return buffer.Bytes()
}

func write(t *testing.T, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, content, 0o600))
	return path
}

func read(path string, to io.Writer) error {
	file, err := input.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(to, file)
	return err
}

func TestOpenReadsPlainAndCompressedFiles(t *testing.T) {
	text := []byte("roads")
	for _, path := range []string{write(t, "a.xml", text), write(t, "a.xml.GZ", compressed(t, text))} {
		var content bytes.Buffer
		require.NoError(t, read(path, &content))
		assert.Equal(t, text, content.Bytes())
	}
}

func TestFaultsNameTheFileOnce(t *testing.T) {
	whole := compressed(t, []byte("some roads and junctions"))
	for path, cause := range map[string]string{
		t.TempDir():                             "is a folder, not a file",
		write(t, "a.gz", []byte("plain words")): "is named .gz, but is not gzip data",
		write(t, "a.gz", nil):                   "the compressed file is cut short",
		write(t, "a.gz", whole[:len(whole)-12]): "the compressed file is cut short",
	} {
		err := read(path, io.Discard)
		var fault *input.Error
		require.ErrorAs(t, err, &fault)
		require.EqualError(t, err, path+": "+cause)
	}
	assert.ErrorIs(t, read(filepath.Join(t.TempDir(), "absent"), io.Discard), fs.ErrNotExist)
}

func TestOversizedContentIsRefused(t *testing.T) {
	if testing.Short() {
		t.Skip("inflates 2 GiB")
	}
	const member = 1 << 20
	bomb := bytes.Repeat(compressed(t, make([]byte, member)), int(input.MaxSize/member)+1)
	assert.ErrorIs(t, read(write(t, "bomb.gz", bomb), io.Discard), input.ErrTooLarge)
}

func TestErrorGivesTheLineIfThereIsOne(t *testing.T) {
	require.EqualError(t, input.Errorf("a.xml", 3, "no %s", "road"), "a.xml:3: no road")
	require.EqualError(t, input.Errorf("a.xml", 0, "empty"), "a.xml: empty")
}

func TestSuggestNamesTheNearest(t *testing.T) {
	assert.Equal(t, `; did you mean "speed"?`, input.Suggest("Sped", []string{"lanes", "speed"}))
	assert.Empty(t, input.Suggest("speed", nil))
}
