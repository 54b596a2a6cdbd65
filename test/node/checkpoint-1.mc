[M2] (hashlife)
#C hashlife checkpoint 1
#C checksum 99a5f54832a0118342cd063761d5229cf3d90acfeec7d35b5f0015e4d24be6bb
#C target 1000
#C rule-data QFJVTEUgV2lyZVdvcmxkCgpCcmlhbiBTaWx2ZXJtYW4ncyBXaXJlV29ybGQuIEFuIGVsZWN0cm9uIGlzIGEgaGVhZCBmb2xs
#C rule-data b3dlZCBieSBhIHRhaWwsIGFuZCBpdCBydW5zIGFsb25nIHdpcmUuCgpAVEFCTEUKbl9zdGF0ZXM6NApuZWlnaGJvcmhvb2Q6
#C rule-data TW9vcmUKc3ltbWV0cmllczpwZXJtdXRlCgp2YXIgYW55MT17MCwxLDIsM30KdmFyIGFueTI9e2FueTF9CnZhciBhbnkzPXth
#C rule-data bnkxfQp2YXIgYW55ND17YW55MX0KdmFyIGFueTU9e2FueTF9CnZhciBhbnk2PXthbnkxfQp2YXIgYW55Nz17YW55MX0KdmFy
#C rule-data IGFueTg9e2FueTF9CgojIEFueXRoaW5nIGJ1dCBhIGhlYWQKdmFyIGNhbG0xPXswLDIsM30KdmFyIGNhbG0yPXtjYWxtMX0K
#C rule-data dmFyIGNhbG0zPXtjYWxtMX0KdmFyIGNhbG00PXtjYWxtMX0KdmFyIGNhbG01PXtjYWxtMX0KdmFyIGNhbG02PXtjYWxtMX0K
#C rule-data CiMgQSBoZWFkIGJlY29tZXMgYSB0YWlsLCBhbmQgYSB0YWlsIGJlY29tZXMgd2lyZS4KMSwgYW55MSxhbnkyLGFueTMsYW55
#C rule-data NCxhbnk1LGFueTYsYW55Nyxhbnk4LCAyCjIsIGFueTEsYW55MixhbnkzLGFueTQsYW55NSxhbnk2LGFueTcsYW55OCwgMwoK
#C rule-data IyBXaXJlIGZpcmVzIGJlc2lkZSBvbmUgaGVhZCBvciB0d28uCjMsIDEsYW55MSxjYWxtMSxjYWxtMixjYWxtMyxjYWxtNCxj
#C rule-data YWxtNSxjYWxtNiwgMQoKQENPTE9SUwoxIDAgMTI4IDI1NQoyIDI1NSAyNTUgMjU1CjMgMjU1IDEyOCAwCgpATkFNRVMKMCBl
#C rule-data bXB0eQoxIGVsZWN0cm9uIGhlYWQKMiBlbGVjdHJvbiB0YWlsCjMgd2lyZQo=
#C end of checkpoint
#R WireWorld
#G 7
#N WireWorld clock
#C An electron that circles a loop and sends a pulse down a wire every 12 generations.
1 0 0 0 3
1 0 0 3 3
2 0 0 1 2
2 0 0 2 0
3 0 0 3 4
4 0 0 5 0
1 3 0 0 3
1 0 0 1 2
2 7 8 0 0
1 3 3 0 0
2 2 10 0 0
3 9 11 0 0
1 3 2 0 0
1 1 3 0 0
2 13 14 0 0
1 3 0 0 0
2 10 16 0 0
3 15 17 0 0
4 12 18 0 0
5 0 6 0 19
