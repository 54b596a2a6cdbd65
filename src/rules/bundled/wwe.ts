export const WWE = `@RULE WWE

Alan Tennant's Extendable WireWorld, version 1.09.3. The states, transitions and colours are his.

States 0 to 3 are those of WireWorld. Six more kinds of tail make an electron an instruction, which acts
when it reaches the end of a wire: extend, retract, turn left, turn right, freeze or construct.

@TABLE
n_states:17
neighborhood:Moore
symmetries:rotate4

# Every state
var any1={0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16}
var any2={any1}
var any3={any1}
var any4={any1}
var any5={any1}
var any6={any1}
var any7={any1}
var any8={any1}

# Anything but a head
var calm1={0,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16}
var calm2={calm1}
var calm3={calm1}
var calm4={calm1}
var calm5={calm1}
var calm6={calm1}

# Empty, or a growth
var bare1={0,12,13,14,15,16}
var bare2={bare1}
var bare3={bare1}
var bare4={bare1}
var bare5={bare1}
var bare6={bare1}

# Anything that carries no signal
var gap1={0,8,9,12,13,14,15,16}
var gap2={gap1}
var gap3={gap1}
var gap4={gap1}
var gap5={gap1}
var gap6={gap1}
var gap7={gap1}

# Wire, with or without an electron on it
var line1={1,2,3,4,5,6,7,10,11}
var line2={line1}
var line3={line1}
var line4={line1}

# A tail of any kind
var tail1={2,4,5,6,7,10,11}
var tail2={tail1}

# A tail that carries an instruction
var order1={4,5,6,7,10,11}

# A growth of any kind
var growth1={12,13,14,15,16}

# Empty space. Growths sprout ahead of an instruction, and leave frozen and constructor cells behind.
0, 7,gap1,gap2,gap3,gap4,gap5,gap6,gap7, 12
0, gap1,gap2,gap3,gap4,gap5,gap6,gap7,7, 12
0, 10,gap1,gap2,any1,any2,any3,gap3,gap4, 14
0, 11,gap1,gap2,any1,any2,any3,gap3,gap4, 15
0, 4,gap1,gap2,gap3,gap4,gap5,gap6,gap7, 16
0, gap1,gap2,gap3,gap4,gap5,gap6,gap7,4, 16
0, 14,gap1,gap2,any1,any2,any3,gap3,gap4, 8
0, gap1,gap2,16,16,line1,any1,any2,gap3, 8
0, line1,12,12,gap1,gap2,gap3,any1,any2, 8
0, 15,gap1,any1,any2,any3,any4,any5,gap2, 9
0, 5,gap1,gap2,gap3,line1,gap4,gap5,gap6, 13
0, 5,8,bare1,bare2,bare3,bare4,bare5,bare6, 13
0, 5,bare1,bare2,bare3,bare4,bare5,bare6,8, 13
0, 5,gap1,gap2,gap3,gap4,gap5,gap6,gap7, 13
0, 5,gap1,gap2,line1,line2,line3,gap3,gap4, 13
0, 5,gap1,gap2,line1,gap3,gap4,gap5,gap6, 13
0, 5,gap1,gap2,line1,gap3,line2,gap4,gap5, 13
0, 5,gap1,gap2,gap3,gap4,line1,gap5,gap6, 13

# A head. Gates and collisions choose its tail; failing those, it copies the tail behind it.
1, 8,gap1,gap2,gap3,tail1,gap4,gap5,gap6, 1
1, 6,any1,any2,any3,6,any4,any5,any6, 0
1, 8,gap1,line1,bare1,bare2,bare3,2,gap2, 4
1, 8,gap1,line1,bare1,bare2,bare3,4,gap2, 7
1, 8,gap1,line1,bare1,bare2,bare3,7,gap2, 5
1, 8,gap1,line1,bare1,bare2,bare3,5,gap2, 6
1, 8,gap1,line1,bare1,bare2,bare3,6,gap2, 10
1, 8,gap1,line1,bare1,bare2,bare3,10,gap2, 11
1, 8,gap1,line1,bare1,bare2,bare3,11,gap2, 2
1, 8,gap1,line1,bare1,8,bare2,order1,gap2, 2
1, tail1,any1,tail2,any2,any3,any4,any5,any6, 5
1, any1,2,any2,2,any3,any4,any5,any6, 4
1, any1,4,any2,4,any3,any4,any5,any6, 7
1, any1,5,any2,5,any3,any4,any5,any6, 6
1, any1,6,any2,6,any3,any4,any5,any6, 5
1, any1,7,any2,7,any3,any4,any5,any6, 4
1, any1,11,any2,11,any3,any4,any5,any6, 10
1, any1,10,any2,10,any3,any4,any5,any6, 11
1, any1,tail1,any2,tail2,any3,any4,any5,any6, 10
1, order1,any1,any2,any3,any4,any5,any6,any7, order1
1, any1,any2,any3,any4,any5,any6,any7,order1, order1
1, any1,any2,any3,any4,any5,any6,any7,any8, 2

# Wire fires beside one head or two.
3, calm1,calm2,calm3,calm4,calm5,calm6,any1,1, 1
3, 1,calm1,calm2,calm3,calm4,calm5,calm6,any1, 1
3, calm1,calm2,calm3,calm4,calm5,1,calm6,1, 1
3, 1,calm1,calm2,calm3,calm4,calm5,1,calm6, 1
3, calm1,calm2,calm3,calm4,1,calm5,calm6,1, 1
3, 1,calm1,calm2,calm3,calm4,1,calm5,calm6, 1
3, calm1,calm2,calm3,1,calm4,calm5,calm6,1, 1
3, 1,calm1,calm2,calm3,1,calm4,calm5,calm6, 1

# A signal wakes a constructor cell.
9, 2,any1,any2,any3,any4,any5,any6,any7, 2
9, any1,2,any2,any3,any4,any5,any6,any7, 2

# A retract tail takes the end of its wire away.
6, line1,gap1,gap2,gap3,gap4,gap5,gap6,gap7, 0
6, gap1,gap2,gap3,gap4,gap5,gap6,gap7,line1, 0

# Growths that are in the right place harden into wire.
12, 12,any1,any2,any3,any4,any5,12,any6, 0
12, 12,any1,any2,any3,12,any4,any5,any6, 0
12, bare1,8,line1,12,12,bare2,bare3,bare4, 0
12, line1,12,any1,any2,any3,any4,any5,any6, 3
12, 12,any1,any2,any3,any4,any5,any6,line1, 3
13, bare1,bare2,bare3,13,line1,8,bare4,bare5, 3
13, line1,13,bare1,bare2,bare3,bare4,bare5,8, 3
13, bare1,bare2,bare3,bare4,line1,13,bare5,bare6, 0
13, line1,bare1,bare2,bare3,bare4,bare5,bare6,13, 0
13, line1,gap1,gap2,gap3,gap4,gap5,gap6,gap7, 3
13, line1,gap1,gap2,gap3,line2,gap4,gap5,gap6, 3
13, line1,gap1,gap2,line2,line3,line4,gap3,gap4, 3
13, line1,gap1,gap2,line2,gap3,gap4,gap5,gap6, 3
13, line1,gap1,gap2,line2,gap3,line3,gap4,gap5, 3
13, line1,gap1,gap2,gap3,gap4,line2,gap4,gap5, 3
16, 16,any1,16,any2,any3,any4,any5,any6, 0
16, 16,any1,any2,any3,16,any4,any5,any6, 0
16, 16,16,line1,8,bare1,bare2,bare3,bare4, 0
16, 16,line1,any1,any2,any3,any4,any5,any6, 3
16, line1,any1,any2,any3,any4,any5,any6,16, 3

# A frozen cell thaws when a head strikes it, or when the wire grows on past a bend.
8, 1,gap1,gap2,any1,any2,any3,gap3,gap4, 0
8, bare1,13,line1,bare2,line2,line3,any1,any2, 0
8, line1,bare1,line2,13,bare2,any1,any2,line3, 0

# Any other growth withers, and any other tail becomes wire.
growth1, any1,any2,any3,any4,any5,any6,any7,any8, 0
tail1, any1,any2,any3,any4,any5,any6,any7,any8, 3

@COLORS
1 0 128 255
2 255 255 255
3 255 128 0
4 128 255 128
5 255 255 0
6 128 128 224
7 255 128 128
8 0 48 0
9 0 0 128
10 192 192 192
11 128 176 128
12 0 96 0
13 0 96 0
14 0 96 0
15 0 96 0
16 0 96 0

@NAMES
0 empty
1 electron head
2 signal tail
3 wire
4 left-turn tail
5 extend tail
6 retract tail
7 right-turn tail
8 frozen cell
9 constructor cell
10 freeze tail
11 construct tail
12 right-turn growth
13 extend growth
14 freeze growth
15 construct growth
16 left-turn growth
`;
