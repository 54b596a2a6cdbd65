export const WIREWORLD = `@RULE WireWorld

Brian Silverman's WireWorld. An electron is a head followed by a tail, and it runs along wire.

@TABLE
n_states:4
neighborhood:Moore
symmetries:permute

var any1={0,1,2,3}
var any2={any1}
var any3={any1}
var any4={any1}
var any5={any1}
var any6={any1}
var any7={any1}
var any8={any1}

# Anything but a head
var calm1={0,2,3}
var calm2={calm1}
var calm3={calm1}
var calm4={calm1}
var calm5={calm1}
var calm6={calm1}

# A head becomes a tail, and a tail becomes wire.
1, any1,any2,any3,any4,any5,any6,any7,any8, 2
2, any1,any2,any3,any4,any5,any6,any7,any8, 3

# Wire fires beside one head or two.
3, 1,any1,calm1,calm2,calm3,calm4,calm5,calm6, 1

@COLORS
1 0 128 255
2 255 255 255
3 255 128 0

@NAMES
0 empty
1 electron head
2 electron tail
3 wire
`;
