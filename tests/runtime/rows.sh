# render --table: a picture for each row of a CSV file.
source "$(dirname "$0")/helpers.sh"

{
    echo 'uniform vec3 tint = vec3(7, 8, 9); uniform float weights[2]; uniform int count; uniform bool on;'
    image 'c = p.x < 1. ? vec4(tint, iTime) : vec4(weights[0], weights[1], count, on);'
} >values.glsl
values=$PWD/values.glsl

# gives CSV NUMBERS [OPTION...]: the stack holds just these numbers.
gives() {
    printf "$1" >in.csv
    render "$values" --size 2x1 --table in.csv -o out.npy "${@:3}"
    [[ $(pixels out.npy | xargs) == "$2" ]]
}

# names CSV PATTERN
names() {
    printf "$1" >in.csv
    refuses 1 "$2" "$values" --table in.csv -o 'out%d.png' && [[ ! -e out0.png ]]
}

test_a_stack_has_each_rows_values() {
    gives 'iTime,tint,weights,count,on\n2,"1,2,3",4 5,-6,TRUE\n3,5,6,0,false\n' '1 2 3 2 4 5 -6 1 5 5 5 3 6 0 0 0'
    head -c128 out.npy | grep -qaF "'shape': (2, 1, 2, 4)"
    gives 'tint.g,tint.z,weights[1]\n1,2,3\n' '4 1 2 5 0 3 6 0' --set tint=4 --set count=6 --time 5
    gives 'tint\n1,2,3\n"[4, 5, 6]"' '1 2 3 0 0 0 0 0 4 5 6 0 0 0 0 0'
}

test_files_as_spreadsheets_save_them() {
    local clean='0.25 8 9 1.5 0 0 0 0 0.5 8 9 1000 0 0 0 0'
    gives '\xef\xbb\xbftint.r,iTime\r\n0.25,1.5\r\n.5,1E+03\r\n' "$clean"
    gives 'sep=;\rM\xfcller, run 2;\r;\r"tint.r"; iTime;;\r0,25;1,500;;\r;;;\r50%%;1000' "$clean"
    gives '\ttint.r\tiTime\n0\t0,25\t1,5\n1\t0,5\t1000\n' "$clean"
    gives '# tint.r,iTime\n"0,25", 1.5\n\n5.0e-01,1000\n' "$clean"
    gives 'tint;iTime\n0,25 8 9;1,5\n0,5 8 9;1.000,0\n' "$clean"
    gives 'count,iTime\n\xe2\x88\x922,"1,234.5"\n' '7 8 9 1234.5 0 0 -2 0'
}

test_what_is_wrong_is_named() {
    names 'iTime,tilt\n1,2\n' "in.csv:1: column 2: there is no uniform 'tilt'*tint"
    names 'speed,tilt\n1,2\n' "column 1: there is no uniform 'speed'"
    names 'tint.w\n1\n' "no uniform 'tint.w'"
    names 'tint,tint.r\n1,2\n' "columns 1 and 2 both set"
    names 'iTime,count\n1,2\n\n2,x\n' "in.csv:4: column 'count': 'x' is not a number"
    names 'iTime,count\n1,2.5\n' "in.csv:2: column 'count'*cannot hold 2.5"
    names 'iTime,count\n1\n' "column 'count': the cell is empty"
    names 'iTime,tint\n1,1 2\n' "takes 3 values, not 2"
    names 'iTime,tint\n1,1,2,3\n' "column 3 has no heading*quotes"
    names 'iTime,count\n1,"1,234"\n' "'1,234' may be a fraction or thousands"
    names 'count;iTime\n1.000;1\n1;0,5\n' "in.csv:2:*'1.000' may be"
    names 'iTime;weights\n1;0,5\n' "'0,5' may be one number or two"
    names 'iTime\n1,2.5\n' "'1,2.5' is not a number"
    names 'iTime\nnan\n' "'nan' is not a number"
    names 'iTime\n' "no row below"
    names '\n' "is empty"
    names '\xff\xfei\0T\0' "save it as CSV"
    refuses 1 "cannot read absent.csv" "$values" --table absent.csv -o out.npy
    refuses 2 "numbered pictures" "$values" --table in.csv -o out.png
    refuses 2 "numbered pictures" "$values" --table in.csv -o out.y4m
    refuses 2 "at frame 0" "$values" --table in.csv --first-frame 2 -o out.npy
    printf 'iTime\n1\n2\n' >1.npy
    refuses 1 "1.npy" "$values" --table 1.npy -o %d.npy
    [[ ! -e 0.npy && $(head -1 1.npy) == iTime ]]
}

rows_are_runs_of_their_own() {
    local fetch='texelFetch(iChannel0, ivec2(p), 0)' row
    shadertoy "$(pass buffer $A "$(image "c = $fetch + iTime * p.y / 99.;")" "$(input 0 buffer $A '')")" \
        "$(pass image $IMAGE "$(image "c = $fetch;")" "$(input 0 buffer $A '')")" >sum.json
    printf 'iTime\n0\n1\n2\n' >in.csv
    render sum.json --table in.csv --frames 3 -o 'row%d.png' || return
    for row in 0 1 2; do
        render sum.json --time $row --frames 3 -o alone.png && cmp alone.png row$row.png || return
    done
    ! cmp -s row1.png row2.png
}

check_each_function test_
on_backends "cpu cuda" "each row is a run of its own" rows_are_runs_of_their_own
finish
