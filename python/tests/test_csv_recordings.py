"""CSV as recorders write it. The files are made up, in the recorders' layouts."""

import numpy as np
import pytest
from documents import refusal
from support import near

import tweenlet as tl


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "take.csv").write_bytes(text.encode())
        return tmp_path / "take.csv"

    return save


def keys(bank):
    (clip,) = bank.clips
    return {track.name: [(round(key.time, 4), key.value) for key in track.keys] for track in clip.tracks}


def table(header, *rows):
    return "\n".join([header, *map(str, rows)]) + "\n"


@pytest.mark.parametrize(
    ("name", "start", "end", "options"),
    [
        ("millis", "1200", "1700", {}),
        ("micros", "4294867296", "400000", {"time_unit": "us"}),
        ("TimeUS", "90000000", "90500000", {}),
        ("elapsed_ms", "0", "500", {}),
        ("seconds_elapsed", "0", "0.5", {}),
        ('"Time, ms"', "0", "500", {}),
        ("Dauer (ms)", "0", "500", {}),
        ("frameTimeMs", "0", "500", {}),
        ("at_us", "0", "500000", {"time_column": "at_us"}),
        ("timestamp (+0100)", "2019-01-11T16.10.08.270", "2019-01-11T16.10.08.770", {}),
        ("Zeit in ms", "0", "500", {}),
        ("Tempo (s)", "0.0E0", "5.0E-1", {}),
        ("Time", "0 sec", "0.5 sec", {}),
        ("time", "3600.25", "3600.75", {}),
        ("Time [s]", "-0.25", "0.25", {}),
        ("time (min)", "0", str(0.5 / 60), {}),
        ("time", "45292.5", str(45292.5 + 0.5 / 86_400), {"time_unit": "days"}),
        ("time", "2", "2.5", {"time_origin": "first"}),
        ("timestamp", "1700000000.25", "1700000000.75", {}),
        ("time", "1700000000250", "1700000000750", {}),
        ("ts", "1700000000250000", "1700000000750000", {}),
        ("#timestamp [ns]", "1700000000250000000", "1700000000750000000", {}),
        ("time", "23:59:59.75", "00:00:00.25", {}),
        ("time", "12:59:59.75", "1:00:00.25", {}),
        ("time", "11:59:59.75 AM", "12:00:00.25 PM", {}),
        ("time", "10:23:45:750", "10:23:46:250", {}),
        ("time", "59:59.8", "00:00.3", {}),
        ("time", '"10:23:45,25"', '"10:23:45,75"', {}),
        ("", "0 days 00:00:00", "0 days 00:00:00.500000", {}),
        ("", "2024-01-01", "2024-01-01 00:00:00.500", {}),
        ("created", "2024-03-31T01:59:59.75+01:00", "2024-03-31T03:00:00.25+02:00", {}),
        ("time", "2024-12-31T23:59:59.75Z", "2025-01-01T00:00:00.25Z", {}),
        ("time", "01/02/2024 23:59:59.75", "02/02/2024 00:00:00.25", {}),
        ("time", "1/2/24 23:59:59.75", "1/3/24 0:00:00.25", {}),
        ("Time", "31-Jan-2024 23:59:59.75", "01-Feb-2024 00:00:00.25", {}),
        ("Timecode", "10:00:00:45.500", "10:00:01:15.500", {"frame_rate": 60}),
        ("Timecode", "10:00:00:100", "10:00:01:040", {"frame_rate": 120}),
        ("frame", "1001", "1013", {"frame_rate": 24, "time_origin": "first"}),
        ("", "0", "15", {"frame_rate": 30}),
    ],
)
def test_half_a_second(saved, name, start, end, options):
    bank = tl.load(saved(table(f"{name},x", f"{start},0", f"{end},90")), **options)
    assert (keys(bank), bank.clips[0].duration) == ({"x": [(0, 0), (0.5, 90)]}, near(0.5))


@pytest.mark.parametrize(
    "text",
    [
        table("Date,Time,x", "31.01.2024,23:59:59.75,0", "01.02.2024,00:00:00.25,90"),
        table("sec,nanosec,x", "7,750000000,0", "8,250000000,90"),
        table("header.stamp.sec,header.stamp.nanosec,x", "1700000000,750000000,0", "1700000001,250000000,90"),
        table("Time,ms,x", "10:00:00,250,0", "10:00:00,750,90"),
        table("time,millis,x", "10:00:00,5250,0", "10:00:00,5750,90"),
        table("time,seconds_elapsed,x", "1.79488E+18,0,0", "1.79488E+18,0.5,90"),
        table("%time,field.header.stamp,x", "175447000000,175446000000,0", "175947000000,175946000000,90"),
        table("Frame rate: 120 Hz", "frame,x", "0,0", "60,90"),
        table("// Update Rate: 100.0Hz", "PacketCounter\tSampleTimeFine\tx", "65500\t\t0", "00014\t\t90"),
        table("Start Time,10:00:00", "Time,10:00:00", "Operator,A", "time,x", "0,0", "# paused", "time,x", "0.5,90"),
        table("Subject,Date,Time", "A,2024-01-01,10:00:00", "", "t,x", "0,0", "0.5,90"),
        table("10:00:00.100 -> Booting", "10:00:00.200 -> ms,x", "10:00:00.200 -> 0,0", "10:00:00.200 -> 500,90"),
        table("10:00:00.100 -> x,y", "10:00:00.250 -> 0,", "10:00:00.750 -> 90,"),
        table("time;x", "10:23:45,25;0", "10:23:45,75;90"),
        table("time,x", "0,0", "0.1,NaN", "0.2,-nan(ind)", "0.3,#N/A", "0.4,None", "0.5,90"),
    ],
)
def test_half_a_second_among_other_things(saved, text):
    assert keys(tl.load(saved(text))) == {"x": [(0, 0), (0.5, 90)]}


@pytest.mark.parametrize(
    ("text", "step"),
    [
        (table("timestamp,timestamp_sample,x", "9002000,9000000,0", "9006000,9004000,1"), 0.004),
        (table("PacketCounter,SampleTimeFine,x", "1,192856375,0", "2,192876375,1"), 0.02),
        (table("// Firmware: 4", "PacketCounter,SampleTimeFine,x", "1,700000,0", "2,705000,1"), 0.5),
    ],
)
def test_recorders_that_leave_out_the_unit(saved, text, step):
    assert keys(tl.load(saved(text)))["x"] == [(0, 0), (step, 1)]


def test_a_drop_frame_timecode_skips_no_time(saved):
    text = table("Timecode,x", "00:08:59;29,0", "00:09:00;02,1", "00:09:59;29,2", "00:10:00;00,3")
    track = tl.load(saved(text), frame_rate=29.97).clips[0].tracks[0]
    assert [key.time * 29.97 for key in track.keys] == near([0, 1, 1798, 1799], 1e-3)


@pytest.mark.parametrize("mark", ":;")
def test_a_timecode_passes_midnight(saved, mark):
    bank = tl.load(saved(table("Timecode,x", f"23:59:59{mark}29,0", f"00:00:00{mark}00,1")), frame_rate=29.97)
    assert bank.clips[0].duration == near(1 / 29.97)


def test_a_wait_that_a_person_wrote_is_kept(saved):
    assert keys(tl.load(saved(table("time,x", "20,0", "21,1")))) == {"x": [(20, 0), (21, 1)]}
    assert keys(tl.load(saved(table("millis,x", "1200,0", "1210,1")), time_origin="zero"))["x"][0] == (1.2, 0)
    assert "a time must be from 0" in refusal(saved(table("time,x", "-1,0")), time_origin="zero")


@pytest.mark.parametrize("counter", ["n", "index"])
def test_a_time_of_any_name_goes_before_a_counter(saved, counter):
    assert keys(tl.load(saved(table(f"{counter},capture_time_ms,x", "1,0,1", "2,20,2"))))["x"] == [(0, 1), (0.02, 2)]


def test_a_temperature_is_no_time(saved):
    assert keys(tl.load(saved(table("T,T (°C),time", "5,6,0")))) == {"T": [(0, 5)], "T (°C)": [(0, 6)]}


def test_with_no_times_each_row_is_a_frame(saved):
    assert keys(tl.load(saved(table("x,y", "5,1", "3,2")), frame_rate=4)) == {
        "x": [(0, 5), (0.25, 3)],
        "y": [(0, 1), (0.25, 2)],
    }


VICON = table(
    "Events",
    *("100", "Subject,Context,Name,Time (s),Description", "A,Left,Foot Strike,2.5,", ""),
    *("Devices", "200", ",,Plate - Force,,", "Frame,Sub Frame,Fx,Fy", ",,N,N"),
    *("251,0,1,5", "251,1,2,6", "252,0,3,7", "252,1,4,8", ""),
    *("Trajectories", "100", ",,A:hip,,A:knee,,", "Frame,Sub Frame,X,Y,X,Y", ",,mm,mm,mm,mm"),
    *("251,0,1,2,,", "252,0,5,6,7,8"),
)


@pytest.mark.parametrize("options", [{}, {"frame_rate": 100}, {"frame_rate": 200}])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_vicon(saved, delimiter, options):
    bank = tl.load(saved(VICON.replace(",", delimiter)), **options)
    assert keys(bank) == {
        "Plate - Force Fx": [(0, 1), (0.005, 2), (0.01, 3), (0.015, 4)],
        "Plate - Force Fy": [(0, 5), (0.005, 6), (0.01, 7), (0.015, 8)],
        "A:hip X": [(0, 1), (0.01, 5)],
        "A:hip Y": [(0, 2), (0.01, 6)],
        "A:knee X": [(0.01, 7)],
        "A:knee Y": [(0.01, 8)],
    }
    assert ['section "Events": not imported' in each for each in bank.warnings] == [True]


MOTIVE = table(
    "Format Version,1.23,Capture Start Time,2024-01-01 10.00.00.000 AM,Export Frame Rate,2.000000",
    *("", ",Type,Rigid Body,Rigid Body,Rigid Body", ",Name,Box,Box,Box", ",ID,1,1,1", ",Parent,,,"),
    *(",,Rotation,Position,Mean Marker Error", "Frame,Time (Seconds),X,X,"),
)


@pytest.mark.parametrize(
    ("head", "starts", "names"),
    [
        (MOTIVE, ("0,0", "1,0.5"), ["Box Rotation X", "Box Position X", "Box Mean Marker Error"]),
        ("scorer,N,N,N\nbodyparts,nose,nose,tail\ncoords,x,y,x\n", ("0", "1"), ["nose x", "nose y", "tail x"]),
        ("Take 1\n,hip,,knee\ntime,x,y,x\ns,mm,mm,mm\n", ("0", "0.5"), ["hip x", "hip y", "knee x"]),
        ("time,hip,,knee\n,x,y,x\n", ("0", "0.5"), ["hip x", "hip y", "knee x"]),
        ("time,hip,hip,knee\ns,x,y,x\n", ("0", "0.5"), ["hip x", "hip y", "knee x"]),
        ("time,hip,hip,knee\n,x,y,x\nms,mm,mm,mm\n", ("0", "500"), ["hip x", "hip y", "knee x"]),
        (",hip,hip,knee\n,x,y,x\ntime,,,\n", ("0", "0.5"), ["hip x", "hip y", "knee x"]),
        ("time,hip,hip,knee\ns,mm,deg,mm\n", ("0", "0.5"), ["hip mm", "hip deg", "knee mm"]),
        ("time,a,b,c\n,mm,deg,m/s\n", ("0", "0.5"), ["a", "b", "c"]),
        ("Walk,take,2,indoors\nt,v,a,g\n", ("0", "0.5"), ["v", "a", "g"]),
        ("time,1,2,3\n", ("0", "0.5"), ["1", "2", "3"]),
    ],
)
def test_headers_of_several_rows(saved, head, starts, names):
    bank = tl.load(saved(f"{head}{starts[0]},1,2,3\n{starts[1]},4,5,6\n"), frame_rate=2)
    found = {name: value for name, value in keys(bank).items() if name != "Frame"}
    assert (found, bank.warnings) == ({name: [(0, at), (0.5, at + 3)] for at, name in enumerate(names, 1)}, [])


@pytest.mark.parametrize("has_header", [False, True])
@pytest.mark.parametrize("has_times", [False, True])
def test_qualisys(saved, has_header, has_times):
    notes = ["FREQUENCY,4", "TIME_STAMP,2024-01-01 10:00:00.5,77.5", "MARKER_NAMES,HEAD", "TRAJECTORY_TYPES,Measured"]
    rows = ["Frame,Time,HEAD X,HEAD Y,HEAD Z,", "1,0,1,2,0", "2,0.25,0.000,0.000,0.000", "3,0.5,3,4,5"]
    rows = [row if has_times else row.split(",", 2)[2] for row in rows[not has_header :]]
    found = keys(tl.load(saved(table("NO_OF_FRAMES,3", *notes, *rows).replace(",", "\t"))))
    found.pop("Frame", None)
    assert found == {"HEAD X": [(0, 1), (0.5, 3)], "HEAD Y": [(0, 2), (0.5, 4)], "HEAD Z": [(0, 0), (0.5, 5)]}


def test_logic_levels_hold_and_too_short_a_pulse_is_named(saved):
    bank = tl.load(saved(table("Time [s],Channel 0,Channel 1", "0,0,0", "1,1,0", "1.000001,1,1", "1.000002,1,0")))
    assert bank.clips[0].track("Channel 0").sample([0.9, 1]).tolist() == [0, 1]
    assert [(each.rule, "Channel 1" in each) for each in bank.warnings] == [("lost-motion", True)]


@pytest.mark.parametrize(
    ("text", "names", "options"),
    [
        (table("t,joint,a", "0,hip,1", "0,knee,5", "1,knee,6", "1,hip,2"), ["hip.a", "knee.a"], {}),
        (table("t,what,a", "0,hip,1", "1,hip,2", "0,knee,5", "1,knee,6"), ["hip.a", "knee.a"], {}),
        (table("t,variable,value", "0,hip,1", "0,knee,5", "1,hip,2", "1,knee,6"), ["hip", "knee"], {}),
        (table("t,id,a", "0,7,1", "0,9,5", "1,7,2", "1,9,6"), ["id 7.a", "id 9.a"], {}),
        (table("t,n,a", "0,7,1", "0,9,5", "1,7,2", "1,9,6"), ["n 7.a", "n 9.a"], {"group_column": "n"}),
        (table("t,p,q,a", "0,u,v,1", "0,u,w,5", "1,u,v,2", "1,u,w,6"), ["u.v.a", "u.w.a"], {"group_column": "p,q"}),
    ],
)
def test_long_format(saved, text, names, options):
    assert keys(tl.load(saved(text), **options)) == {names[0]: [(0, 1), (1, 2)], names[1]: [(0, 5), (1, 6)]}


def test_long_format_by_two_columns(saved):
    rows = [f"{time},{who},{joint},{time + who}" for time in (0, 1) for who in (1, 2) for joint in ("hip", "knee")]
    assert tl.load(saved(table("t,person,joint,a", *rows))).clips[0].sample(0.5) == {
        f"person {who}.{joint}.a": who + 0.5 for who in (1, 2) for joint in ("hip", "knee")
    }


def test_sensors_that_write_at_times_of_their_own(saved):
    path = saved(table("t,sensor,x", "0,acc,1", "1,gyro,5", "2,acc,2", "3,gyro,6"))
    assert keys(tl.load(path)) == {"acc.x": [(0, 1), (2, 2)], "gyro.x": [(1, 5), (3, 6)]}
    assert list(keys(tl.load(path, group_column="none"))) == ["sensor", "x"]


@pytest.mark.parametrize(
    "text",
    [
        table("t,led,x", "0,on,0", "1,off,1", "2,on,2", "3,off,3"),
        table("t,name,x", "0,a,0", "1,a,1", "1,b,5", "2,b,6", "2,a,0", "3,a,1"),
        table("t,servo,x", "0,0,0", "1,90,1", "1,0,5", "2,90,6", "2,0,0", "3,90,1"),
        table("frame,time,sensor,x", "0,0,a,0", "1,1,b,1", "2,2,a,2", "3,3,b,3"),
    ],
)
def test_values_that_come_again_are_no_groups(saved, text):
    bank = tl.load(saved(text))
    assert (len(keys(bank)["x"]), bank.warnings) == (text.count("\n") - 1, [])


def test_rows_of_a_coarse_clock_are_spread(saved):
    rows = [f"10:00:0{row // 4},{row}" for row in range(2, 11)]
    assert keys(tl.load(saved(table("time,x", *rows)))) == {"x": [((row - 2) / 4, row) for row in range(2, 11)]}


def test_the_option_settles_what_rows_of_one_time_do(saved):
    path = saved(table("time,x", "0,1", "0,2", "1,3", "1,4"))
    assert "2 rows have the same time" in refusal(path)
    assert [time for time, _ in keys(tl.load(path, same_time="spread"))["x"]] == [0, 0.5, 1, 1.5]
    assert [time for time, _ in keys(tl.load(path, same_time="jump"))["x"]] == [0, 0, 1, 1]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("0,1,5\n0.5,2,6\n", {}),
        ("Ready\n\n0;1;5;\n# paused\n0,5;2;6;\n", {}),
        ("10:00:00.0\t1\t5\n10:00:00.5\t2\t6\n", {}),
        ("0,1,5\n500,2,6\n", {"time_unit": "ms", "time_column": "column1"}),
    ],
)
def test_a_log_with_no_header(saved, text, options):
    assert keys(tl.load(saved(text), **options)) == {"column2": [(0, 1), (0.5, 2)], "column3": [(0, 5), (0.5, 6)]}


def test_seconds_that_may_be_milliseconds_are_named(saved):
    bank = tl.load(path := saved(table("time,x", *ramp(0, 20, 40))))
    (warning,) = bank.warnings
    assert (bank.clips[0].duration, "is read as seconds" in warning) == (40, True)
    assert tl.load(path, time_unit="s").warnings == []


def ramp(*times):
    return [f"{time},{index}" for index, time in enumerate(times)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (table("time,x", *ramp(0, 500, 1000)), "give it with --time-unit, such as ms"),
        (table("time,x", *ramp(0, 16, 33)), "give it with --time-unit, such as ms"),
        (table("t,x", *ramp(0, 33.3, 66.7, 100)), "give it with --time-unit, such as ms"),
        (table(*ramp(0, 500, 1000)), "give it with --time-unit, such as ms"),
        (table(*ramp(3, 1, 2)), "give --time-column, or --frame-rate"),
        (table("time,x", *ramp(*np.arange(60) * 16.7)), "give it with --time-unit"),
        (table("timestamp,x", *ramp(1500000000000, 1500005000000)), "give it with --time-unit"),
        (table("time,x", *ramp(45292.5, 45292.50001)), "--time-unit, such as days"),
        (table("time,x", *ramp("01:30", "01:45")), "may end in seconds or in minutes"),
        (table("time,x", *ramp("1.7E+12", "1.7E+12")), "a spreadsheet has rounded the times"),
        (table("time,x", *ramp("10:00:00", "soon")), 'line 3: column "time": the value must be a time such as'),
        (table("time,x", *ramp("2024-13-13 10:00:00")), "has no valid date"),
        (table("Timecode,x", *ramp("10:00:00:00")), "needs a --frame-rate"),
        (table("fps,30", "Timecode,x", *ramp("10:00:00:45")), "has frame 45, so the --frame-rate must be above 30"),
        (table("millis,x", *ramp(*range(900, 905), *range(5))), 'line 7: column "millis": the time starts again'),
        (table("duration_ms,x", *ramp(20, 30)), "it holds lengths of time"),
        (table("seq,x", *ramp(1, 2)), "needs a --frame-rate"),
        (table("x,y", *ramp(5, 3)), "give --time-column, or --frame-rate"),
        (table("millis,n,x", "0,7,1", "0,9,5", "9,7,2", "9,9,6"), "give --group-column n,"),
    ],
)
def test_what_is_ambiguous_names_its_cause(saved, text, message):
    assert message in refusal(saved(text))
