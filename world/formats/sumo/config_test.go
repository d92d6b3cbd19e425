package sumo_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/aftermath/aftermath/world/formats/sumo"
)

func TestConfig(t *testing.T) {
	net, routes := write(t, "a net.xml", ""), write(t, "a.rou.xml", "")
	path := write(t, "a.sumocfg", `<sumoConfiguration>
		<input><net-file value="..\001\a%20net.xml"/><route-files value="`+routes+`, `+routes+`"/><a v=""/></input>
		<time><begin value="1:00:00:30"/><end value="-1"/><step-length value="0.25"/></time>
		<processing><time-to-teleport value="300"/></processing>
		<output><tripinfo-output value="trips.xml"/></output>
		<seed value="42"/>
	</sumoConfiguration>`)
	files, err := sumo.ReadConfig(path)
	require.NoError(t, err)
	assert.Equal(t, sumo.Files{
		Net: net, Routes: []string{routes, routes}, Begin: 86430, Step: 0.25, Seed: new(uint64(42)),
		Notes: []sumo.Note{{File: path, What: "option time-to-teleport has no effect", Count: 1}},
	}, files)
}

func TestConfigFaults(t *testing.T) {
	net, err := filepath.Abs(townPath)
	require.NoError(t, err)
	for option, cause := range map[string]string{
		`<route-files value="absent.xml"/>`:      "absent.xml",
		`<begin value="-5"/>`:                    `begin: value has "-5"`,
		`<begin value="8:30"/>`:                  "H:M:S",
		`<step-length value="0"/>`:               "step-length",
		`<begin value="60"/><end value="60"/>`:   "not after the begin",
		`<net value="` + net + `,` + net + `"/>`: "one file",
	} {
		path := write(t, "a.sumocfg", "<configuration><net-file value='"+net+"'/>\n"+option+"</configuration>")
		_, err := sumo.ReadConfig(path)
		assertFault(t, err, path, 2, cause)
	}
	path := write(t, "a.sumocfg", "<configuration/>")
	_, err = sumo.ReadConfig(path)
	assertFault(t, err, path, 0, "names no net-file")
}
