"""Parcel prices by zone, service and weight."""

from typing import NamedTuple


class Band(NamedTuple):
    up_to_grams: int
    cents: int


TARIFFS = {
    # Region A, district 1
    "A01": {
        "standard": [
            Band(up_to_grams=500, cents=300),
            Band(up_to_grams=2000, cents=465),
            Band(up_to_grams=5000, cents=820),
            Band(up_to_grams=20000, cents=1500),
        ],
        "express": [
            Band(up_to_grams=500, cents=750),
            Band(up_to_grams=2000, cents=915),
            Band(up_to_grams=5000, cents=1270),
            Band(up_to_grams=20000, cents=1950),
        ],
    },
    # Region A, district 2
    "A02": {
        "standard": [
            Band(up_to_grams=500, cents=305),
            Band(up_to_grams=2000, cents=470),
            Band(up_to_grams=5000, cents=825),
            Band(up_to_grams=20000, cents=1505),
        ],
        "express": [
            Band(up_to_grams=500, cents=755),
            Band(up_to_grams=2000, cents=920),
            Band(up_to_grams=5000, cents=1275),
            Band(up_to_grams=20000, cents=1955),
        ],
    },
    # Region A, district 3
    "A03": {
        "standard": [
            Band(up_to_grams=500, cents=310),
            Band(up_to_grams=2000, cents=475),
            Band(up_to_grams=5000, cents=830),
            Band(up_to_grams=20000, cents=1510),
        ],
        "express": [
            Band(up_to_grams=500, cents=760),
            Band(up_to_grams=2000, cents=925),
            Band(up_to_grams=5000, cents=1280),
            Band(up_to_grams=20000, cents=1960),
        ],
    },
    # Region A, district 4
    "A04": {
        "standard": [
            Band(up_to_grams=500, cents=315),
            Band(up_to_grams=2000, cents=480),
            Band(up_to_grams=5000, cents=835),
            Band(up_to_grams=20000, cents=1515),
        ],
        "express": [
            Band(up_to_grams=500, cents=765),
            Band(up_to_grams=2000, cents=930),
            Band(up_to_grams=5000, cents=1285),
            Band(up_to_grams=20000, cents=1965),
        ],
    },
    # Region A, district 5
    "A05": {
        "standard": [
            Band(up_to_grams=500, cents=320),
            Band(up_to_grams=2000, cents=485),
            Band(up_to_grams=5000, cents=840),
            Band(up_to_grams=20000, cents=1520),
        ],
        "express": [
            Band(up_to_grams=500, cents=770),
            Band(up_to_grams=2000, cents=935),
            Band(up_to_grams=5000, cents=1290),
            Band(up_to_grams=20000, cents=1970),
        ],
    },
    # Region A, district 6
    "A06": {
        "standard": [
            Band(up_to_grams=500, cents=325),
            Band(up_to_grams=2000, cents=490),
            Band(up_to_grams=5000, cents=845),
            Band(up_to_grams=20000, cents=1525),
        ],
        "express": [
            Band(up_to_grams=500, cents=775),
            Band(up_to_grams=2000, cents=940),
            Band(up_to_grams=5000, cents=1295),
            Band(up_to_grams=20000, cents=1975),
        ],
    },
    # Region A, district 7
    "A07": {
        "standard": [
            Band(up_to_grams=500, cents=330),
            Band(up_to_grams=2000, cents=495),
            Band(up_to_grams=5000, cents=850),
            Band(up_to_grams=20000, cents=1530),
        ],
        "express": [
            Band(up_to_grams=500, cents=780),
            Band(up_to_grams=2000, cents=945),
            Band(up_to_grams=5000, cents=1300),
            Band(up_to_grams=20000, cents=1980),
        ],
    },
    # Region A, district 8
    "A08": {
        "standard": [
            Band(up_to_grams=500, cents=335),
            Band(up_to_grams=2000, cents=500),
            Band(up_to_grams=5000, cents=855),
            Band(up_to_grams=20000, cents=1535),
        ],
        "express": [
            Band(up_to_grams=500, cents=785),
            Band(up_to_grams=2000, cents=950),
            Band(up_to_grams=5000, cents=1305),
            Band(up_to_grams=20000, cents=1985),
        ],
    },
    # Region A, district 9
    "A09": {
        "standard": [
            Band(up_to_grams=500, cents=340),
            Band(up_to_grams=2000, cents=505),
            Band(up_to_grams=5000, cents=860),
            Band(up_to_grams=20000, cents=1540),
        ],
        "express": [
            Band(up_to_grams=500, cents=790),
            Band(up_to_grams=2000, cents=955),
            Band(up_to_grams=5000, cents=1310),
            Band(up_to_grams=20000, cents=1990),
        ],
    },
    # Region A, district 10
    "A10": {
        "standard": [
            Band(up_to_grams=500, cents=345),
            Band(up_to_grams=2000, cents=510),
            Band(up_to_grams=5000, cents=865),
            Band(up_to_grams=20000, cents=1545),
        ],
        "express": [
            Band(up_to_grams=500, cents=795),
            Band(up_to_grams=2000, cents=960),
            Band(up_to_grams=5000, cents=1315),
            Band(up_to_grams=20000, cents=1995),
        ],
    },
    # Region A, district 11
    "A11": {
        "standard": [
            Band(up_to_grams=500, cents=350),
            Band(up_to_grams=2000, cents=515),
            Band(up_to_grams=5000, cents=870),
            Band(up_to_grams=20000, cents=1550),
        ],
        "express": [
            Band(up_to_grams=500, cents=800),
            Band(up_to_grams=2000, cents=965),
            Band(up_to_grams=5000, cents=1320),
            Band(up_to_grams=20000, cents=2000),
        ],
    },
    # Region A, district 12
    "A12": {
        "standard": [
            Band(up_to_grams=500, cents=355),
            Band(up_to_grams=2000, cents=520),
            Band(up_to_grams=5000, cents=875),
            Band(up_to_grams=20000, cents=1555),
        ],
        "express": [
            Band(up_to_grams=500, cents=805),
            Band(up_to_grams=2000, cents=970),
            Band(up_to_grams=5000, cents=1325),
            Band(up_to_grams=20000, cents=2005),
        ],
    },
    # Region A, district 13
    "A13": {
        "standard": [
            Band(up_to_grams=500, cents=360),
            Band(up_to_grams=2000, cents=525),
            Band(up_to_grams=5000, cents=880),
            Band(up_to_grams=20000, cents=1560),
        ],
        "express": [
            Band(up_to_grams=500, cents=810),
            Band(up_to_grams=2000, cents=975),
            Band(up_to_grams=5000, cents=1330),
            Band(up_to_grams=20000, cents=2010),
        ],
    },
    # Region A, district 14
    "A14": {
        "standard": [
            Band(up_to_grams=500, cents=365),
            Band(up_to_grams=2000, cents=530),
            Band(up_to_grams=5000, cents=885),
            Band(up_to_grams=20000, cents=1565),
        ],
        "express": [
            Band(up_to_grams=500, cents=815),
            Band(up_to_grams=2000, cents=980),
            Band(up_to_grams=5000, cents=1335),
            Band(up_to_grams=20000, cents=2015),
        ],
    },
    # Region A, district 15
    "A15": {
        "standard": [
            Band(up_to_grams=500, cents=370),
            Band(up_to_grams=2000, cents=535),
            Band(up_to_grams=5000, cents=890),
            Band(up_to_grams=20000, cents=1570),
        ],
        "express": [
            Band(up_to_grams=500, cents=820),
            Band(up_to_grams=2000, cents=985),
            Band(up_to_grams=5000, cents=1340),
            Band(up_to_grams=20000, cents=2020),
        ],
    },
    # Region A, district 16
    "A16": {
        "standard": [
            Band(up_to_grams=500, cents=375),
            Band(up_to_grams=2000, cents=540),
            Band(up_to_grams=5000, cents=895),
            Band(up_to_grams=20000, cents=1575),
        ],
        "express": [
            Band(up_to_grams=500, cents=825),
            Band(up_to_grams=2000, cents=990),
            Band(up_to_grams=5000, cents=1345),
            Band(up_to_grams=20000, cents=2025),
        ],
    },
    # Region A, district 17
    "A17": {
        "standard": [
            Band(up_to_grams=500, cents=380),
            Band(up_to_grams=2000, cents=545),
            Band(up_to_grams=5000, cents=900),
            Band(up_to_grams=20000, cents=1580),
        ],
        "express": [
            Band(up_to_grams=500, cents=830),
            Band(up_to_grams=2000, cents=995),
            Band(up_to_grams=5000, cents=1350),
            Band(up_to_grams=20000, cents=2030),
        ],
    },
    # Region A, district 18
    "A18": {
        "standard": [
            Band(up_to_grams=500, cents=385),
            Band(up_to_grams=2000, cents=550),
            Band(up_to_grams=5000, cents=905),
            Band(up_to_grams=20000, cents=1585),
        ],
        "express": [
            Band(up_to_grams=500, cents=835),
            Band(up_to_grams=2000, cents=1000),
            Band(up_to_grams=5000, cents=1355),
            Band(up_to_grams=20000, cents=2035),
        ],
    },
    # Region A, district 19
    "A19": {
        "standard": [
            Band(up_to_grams=500, cents=390),
            Band(up_to_grams=2000, cents=555),
            Band(up_to_grams=5000, cents=910),
            Band(up_to_grams=20000, cents=1590),
        ],
        "express": [
            Band(up_to_grams=500, cents=840),
            Band(up_to_grams=2000, cents=1005),
            Band(up_to_grams=5000, cents=1360),
            Band(up_to_grams=20000, cents=2040),
        ],
    },
    # Region A, district 20
    "A20": {
        "standard": [
            Band(up_to_grams=500, cents=395),
            Band(up_to_grams=2000, cents=560),
            Band(up_to_grams=5000, cents=915),
            Band(up_to_grams=20000, cents=1595),
        ],
        "express": [
            Band(up_to_grams=500, cents=845),
            Band(up_to_grams=2000, cents=1010),
            Band(up_to_grams=5000, cents=1365),
            Band(up_to_grams=20000, cents=2045),
        ],
    },
    # Region C, district 1
    "C01": {
        "standard": [
            Band(up_to_grams=500, cents=400),
            Band(up_to_grams=2000, cents=565),
            Band(up_to_grams=5000, cents=920),
            Band(up_to_grams=20000, cents=1600),
        ],
        "express": [
            Band(up_to_grams=500, cents=850),
            Band(up_to_grams=2000, cents=1015),
            Band(up_to_grams=5000, cents=1370),
            Band(up_to_grams=20000, cents=2050),
        ],
    },
    # Region C, district 2
    "C02": {
        "standard": [
            Band(up_to_grams=500, cents=405),
            Band(up_to_grams=2000, cents=570),
            Band(up_to_grams=5000, cents=925),
            Band(up_to_grams=20000, cents=1605),
        ],
        "express": [
            Band(up_to_grams=500, cents=855),
            Band(up_to_grams=2000, cents=1020),
            Band(up_to_grams=5000, cents=1375),
            Band(up_to_grams=20000, cents=2055),
        ],
    },
    # Region C, district 3
    "C03": {
        "standard": [
            Band(up_to_grams=500, cents=410),
            Band(up_to_grams=2000, cents=575),
            Band(up_to_grams=5000, cents=930),
            Band(up_to_grams=20000, cents=1610),
        ],
        "express": [
            Band(up_to_grams=500, cents=860),
            Band(up_to_grams=2000, cents=1025),
            Band(up_to_grams=5000, cents=1380),
            Band(up_to_grams=20000, cents=2060),
        ],
    },
    # Region C, district 4
    "C04": {
        "standard": [
            Band(up_to_grams=500, cents=415),
            Band(up_to_grams=2000, cents=580),
            Band(up_to_grams=5000, cents=935),
            Band(up_to_grams=20000, cents=1615),
        ],
        "express": [
            Band(up_to_grams=500, cents=865),
            Band(up_to_grams=2000, cents=1030),
            Band(up_to_grams=5000, cents=1385),
            Band(up_to_grams=20000, cents=2065),
        ],
    },
    # Region C, district 5
    "C05": {
        "standard": [
            Band(up_to_grams=500, cents=420),
            Band(up_to_grams=2000, cents=585),
            Band(up_to_grams=5000, cents=940),
            Band(up_to_grams=20000, cents=1620),
        ],
        "express": [
            Band(up_to_grams=500, cents=870),
            Band(up_to_grams=2000, cents=1035),
            Band(up_to_grams=5000, cents=1390),
            Band(up_to_grams=20000, cents=2070),
        ],
    },
    # Region C, district 6
    "C06": {
        "standard": [
            Band(up_to_grams=500, cents=425),
            Band(up_to_grams=2000, cents=590),
            Band(up_to_grams=5000, cents=945),
            Band(up_to_grams=20000, cents=1625),
        ],
        "express": [
            Band(up_to_grams=500, cents=875),
            Band(up_to_grams=2000, cents=1040),
            Band(up_to_grams=5000, cents=1395),
            Band(up_to_grams=20000, cents=2075),
        ],
    },
    # Region C, district 7
    "C07": {
        "standard": [
            Band(up_to_grams=500, cents=430),
            Band(up_to_grams=2000, cents=595),
            Band(up_to_grams=5000, cents=950),
            Band(up_to_grams=20000, cents=1630),
        ],
        "express": [
            Band(up_to_grams=500, cents=880),
            Band(up_to_grams=2000, cents=1045),
            Band(up_to_grams=5000, cents=1400),
            Band(up_to_grams=20000, cents=2080),
        ],
    },
    # Region C, district 8
    "C08": {
        "standard": [
            Band(up_to_grams=500, cents=435),
            Band(up_to_grams=2000, cents=600),
            Band(up_to_grams=5000, cents=955),
            Band(up_to_grams=20000, cents=1635),
        ],
        "express": [
            Band(up_to_grams=500, cents=885),
            Band(up_to_grams=2000, cents=1050),
            Band(up_to_grams=5000, cents=1405),
            Band(up_to_grams=20000, cents=2085),
        ],
    },
    # Region C, district 9
    "C09": {
        "standard": [
            Band(up_to_grams=500, cents=440),
            Band(up_to_grams=2000, cents=605),
            Band(up_to_grams=5000, cents=960),
            Band(up_to_grams=20000, cents=1640),
        ],
        "express": [
            Band(up_to_grams=500, cents=890),
            Band(up_to_grams=2000, cents=1055),
            Band(up_to_grams=5000, cents=1410),
            Band(up_to_grams=20000, cents=2090),
        ],
    },
    # Region C, district 10
    "C10": {
        "standard": [
            Band(up_to_grams=500, cents=445),
            Band(up_to_grams=2000, cents=610),
            Band(up_to_grams=5000, cents=965),
            Band(up_to_grams=20000, cents=1645),
        ],
        "express": [
            Band(up_to_grams=500, cents=895),
            Band(up_to_grams=2000, cents=1060),
            Band(up_to_grams=5000, cents=1415),
            Band(up_to_grams=20000, cents=2095),
        ],
    },
    # Region C, district 11
    "C11": {
        "standard": [
            Band(up_to_grams=500, cents=450),
            Band(up_to_grams=2000, cents=615),
            Band(up_to_grams=5000, cents=970),
            Band(up_to_grams=20000, cents=1650),
        ],
        "express": [
            Band(up_to_grams=500, cents=900),
            Band(up_to_grams=2000, cents=1065),
            Band(up_to_grams=5000, cents=1420),
            Band(up_to_grams=20000, cents=2100),
        ],
    },
    # Region C, district 12
    "C12": {
        "standard": [
            Band(up_to_grams=500, cents=455),
            Band(up_to_grams=2000, cents=620),
            Band(up_to_grams=5000, cents=975),
            Band(up_to_grams=20000, cents=1655),
        ],
        "express": [
            Band(up_to_grams=500, cents=905),
            Band(up_to_grams=2000, cents=1070),
            Band(up_to_grams=5000, cents=1425),
            Band(up_to_grams=20000, cents=2105),
        ],
    },
    # Region C, district 13
    "C13": {
        "standard": [
            Band(up_to_grams=500, cents=460),
            Band(up_to_grams=2000, cents=625),
            Band(up_to_grams=5000, cents=980),
            Band(up_to_grams=20000, cents=1660),
        ],
        "express": [
            Band(up_to_grams=500, cents=910),
            Band(up_to_grams=2000, cents=1075),
            Band(up_to_grams=5000, cents=1430),
            Band(up_to_grams=20000, cents=2110),
        ],
    },
    # Region C, district 14
    "C14": {
        "standard": [
            Band(up_to_grams=500, cents=465),
            Band(up_to_grams=2000, cents=630),
            Band(up_to_grams=5000, cents=985),
            Band(up_to_grams=20000, cents=1665),
        ],
        "express": [
            Band(up_to_grams=500, cents=915),
            Band(up_to_grams=2000, cents=1080),
            Band(up_to_grams=5000, cents=1435),
            Band(up_to_grams=20000, cents=2115),
        ],
    },
    # Region C, district 15
    "C15": {
        "standard": [
            Band(up_to_grams=500, cents=470),
            Band(up_to_grams=2000, cents=635),
            Band(up_to_grams=5000, cents=990),
            Band(up_to_grams=20000, cents=1670),
        ],
        "express": [
            Band(up_to_grams=500, cents=920),
            Band(up_to_grams=2000, cents=1085),
            Band(up_to_grams=5000, cents=1440),
            Band(up_to_grams=20000, cents=2120),
        ],
    },
    # Region C, district 16
    "C16": {
        "standard": [
            Band(up_to_grams=500, cents=475),
            Band(up_to_grams=2000, cents=640),
            Band(up_to_grams=5000, cents=995),
            Band(up_to_grams=20000, cents=1675),
        ],
        "express": [
            Band(up_to_grams=500, cents=925),
            Band(up_to_grams=2000, cents=1090),
            Band(up_to_grams=5000, cents=1445),
            Band(up_to_grams=20000, cents=2125),
        ],
    },
    # Region C, district 17
    "C17": {
        "standard": [
            Band(up_to_grams=500, cents=480),
            Band(up_to_grams=2000, cents=645),
            Band(up_to_grams=5000, cents=1000),
            Band(up_to_grams=20000, cents=1680),
        ],
        "express": [
            Band(up_to_grams=500, cents=930),
            Band(up_to_grams=2000, cents=1095),
            Band(up_to_grams=5000, cents=1450),
            Band(up_to_grams=20000, cents=2130),
        ],
    },
    # Region C, district 18
    "C18": {
        "standard": [
            Band(up_to_grams=500, cents=485),
            Band(up_to_grams=2000, cents=650),
            Band(up_to_grams=5000, cents=1005),
            Band(up_to_grams=20000, cents=1685),
        ],
        "express": [
            Band(up_to_grams=500, cents=935),
            Band(up_to_grams=2000, cents=1100),
            Band(up_to_grams=5000, cents=1455),
            Band(up_to_grams=20000, cents=2135),
        ],
    },
    # Region C, district 19
    "C19": {
        "standard": [
            Band(up_to_grams=500, cents=490),
            Band(up_to_grams=2000, cents=655),
            Band(up_to_grams=5000, cents=1010),
            Band(up_to_grams=20000, cents=1690),
        ],
        "express": [
            Band(up_to_grams=500, cents=940),
            Band(up_to_grams=2000, cents=1105),
            Band(up_to_grams=5000, cents=1460),
            Band(up_to_grams=20000, cents=2140),
        ],
    },
    # Region C, district 20
    "C20": {
        "standard": [
            Band(up_to_grams=500, cents=495),
            Band(up_to_grams=2000, cents=660),
            Band(up_to_grams=5000, cents=1015),
            Band(up_to_grams=20000, cents=1695),
        ],
        "express": [
            Band(up_to_grams=500, cents=945),
            Band(up_to_grams=2000, cents=1110),
            Band(up_to_grams=5000, cents=1465),
            Band(up_to_grams=20000, cents=2145),
        ],
    },
    # Region E, district 1
    "E01": {
        "standard": [
            Band(up_to_grams=500, cents=500),
            Band(up_to_grams=2000, cents=665),
            Band(up_to_grams=5000, cents=1020),
            Band(up_to_grams=20000, cents=1700),
        ],
        "express": [
            Band(up_to_grams=500, cents=950),
            Band(up_to_grams=2000, cents=1115),
            Band(up_to_grams=5000, cents=1470),
            Band(up_to_grams=20000, cents=2150),
        ],
    },
    # Region E, district 2
    "E02": {
        "standard": [
            Band(up_to_grams=500, cents=505),
            Band(up_to_grams=2000, cents=670),
            Band(up_to_grams=5000, cents=1025),
            Band(up_to_grams=20000, cents=1705),
        ],
        "express": [
            Band(up_to_grams=500, cents=955),
            Band(up_to_grams=2000, cents=1120),
            Band(up_to_grams=5000, cents=1475),
            Band(up_to_grams=20000, cents=2155),
        ],
    },
    # Region E, district 3
    "E03": {
        "standard": [
            Band(up_to_grams=500, cents=510),
            Band(up_to_grams=2000, cents=675),
            Band(up_to_grams=5000, cents=1030),
            Band(up_to_grams=20000, cents=1710),
        ],
        "express": [
            Band(up_to_grams=500, cents=960),
            Band(up_to_grams=2000, cents=1125),
            Band(up_to_grams=5000, cents=1480),
            Band(up_to_grams=20000, cents=2160),
        ],
    },
    # Region E, district 4
    "E04": {
        "standard": [
            Band(up_to_grams=500, cents=515),
            Band(up_to_grams=2000, cents=680),
            Band(up_to_grams=5000, cents=1035),
            Band(up_to_grams=20000, cents=1715),
        ],
        "express": [
            Band(up_to_grams=500, cents=965),
            Band(up_to_grams=2000, cents=1130),
            Band(up_to_grams=5000, cents=1485),
            Band(up_to_grams=20000, cents=2165),
        ],
    },
    # Region E, district 5
    "E05": {
        "standard": [
            Band(up_to_grams=500, cents=520),
            Band(up_to_grams=2000, cents=685),
            Band(up_to_grams=5000, cents=1040),
            Band(up_to_grams=20000, cents=1720),
        ],
        "express": [
            Band(up_to_grams=500, cents=970),
            Band(up_to_grams=2000, cents=1135),
            Band(up_to_grams=5000, cents=1490),
            Band(up_to_grams=20000, cents=2170),
        ],
    },
    # Region E, district 6
    "E06": {
        "standard": [
            Band(up_to_grams=500, cents=525),
            Band(up_to_grams=2000, cents=690),
            Band(up_to_grams=5000, cents=1045),
            Band(up_to_grams=20000, cents=1725),
        ],
        "express": [
            Band(up_to_grams=500, cents=975),
            Band(up_to_grams=2000, cents=1140),
            Band(up_to_grams=5000, cents=1495),
            Band(up_to_grams=20000, cents=2175),
        ],
    },
    # Region E, district 7
    "E07": {
        "standard": [
            Band(up_to_grams=500, cents=530),
            Band(up_to_grams=2000, cents=695),
            Band(up_to_grams=5000, cents=1050),
            Band(up_to_grams=20000, cents=1730),
        ],
        "express": [
            Band(up_to_grams=500, cents=980),
            Band(up_to_grams=2000, cents=1145),
            Band(up_to_grams=5000, cents=1500),
            Band(up_to_grams=20000, cents=2180),
        ],
    },
    # Region E, district 8
    "E08": {
        "standard": [
            Band(up_to_grams=500, cents=535),
            Band(up_to_grams=2000, cents=700),
            Band(up_to_grams=5000, cents=1055),
            Band(up_to_grams=20000, cents=1735),
        ],
        "express": [
            Band(up_to_grams=500, cents=985),
            Band(up_to_grams=2000, cents=1150),
            Band(up_to_grams=5000, cents=1505),
            Band(up_to_grams=20000, cents=2185),
        ],
    },
    # Region E, district 9
    "E09": {
        "standard": [
            Band(up_to_grams=500, cents=540),
            Band(up_to_grams=2000, cents=705),
            Band(up_to_grams=5000, cents=1060),
            Band(up_to_grams=20000, cents=1740),
        ],
        "express": [
            Band(up_to_grams=500, cents=990),
            Band(up_to_grams=2000, cents=1155),
            Band(up_to_grams=5000, cents=1510),
            Band(up_to_grams=20000, cents=2190),
        ],
    },
    # Region E, district 10
    "E10": {
        "standard": [
            Band(up_to_grams=500, cents=545),
            Band(up_to_grams=2000, cents=710),
            Band(up_to_grams=5000, cents=1065),
            Band(up_to_grams=20000, cents=1745),
        ],
        "express": [
            Band(up_to_grams=500, cents=995),
            Band(up_to_grams=2000, cents=1160),
            Band(up_to_grams=5000, cents=1515),
            Band(up_to_grams=20000, cents=2195),
        ],
    },
    # Region E, district 11
    "E11": {
        "standard": [
            Band(up_to_grams=500, cents=550),
            Band(up_to_grams=2000, cents=715),
            Band(up_to_grams=5000, cents=1070),
            Band(up_to_grams=20000, cents=1750),
        ],
        "express": [
            Band(up_to_grams=500, cents=1000),
            Band(up_to_grams=2000, cents=1165),
            Band(up_to_grams=5000, cents=1520),
            Band(up_to_grams=20000, cents=2200),
        ],
    },
    # Region E, district 12
    "E12": {
        "standard": [
            Band(up_to_grams=500, cents=555),
            Band(up_to_grams=2000, cents=720),
            Band(up_to_grams=5000, cents=1075),
            Band(up_to_grams=20000, cents=1755),
        ],
        "express": [
            Band(up_to_grams=500, cents=1005),
            Band(up_to_grams=2000, cents=1170),
            Band(up_to_grams=5000, cents=1525),
            Band(up_to_grams=20000, cents=2205),
        ],
    },
    # Region E, district 13
    "E13": {
        "standard": [
            Band(up_to_grams=500, cents=560),
            Band(up_to_grams=2000, cents=725),
            Band(up_to_grams=5000, cents=1080),
            Band(up_to_grams=20000, cents=1760),
        ],
        "express": [
            Band(up_to_grams=500, cents=1010),
            Band(up_to_grams=2000, cents=1175),
            Band(up_to_grams=5000, cents=1530),
            Band(up_to_grams=20000, cents=2210),
        ],
    },
    # Region E, district 14
    "E14": {
        "standard": [
            Band(up_to_grams=500, cents=565),
            Band(up_to_grams=2000, cents=730),
            Band(up_to_grams=5000, cents=1085),
            Band(up_to_grams=20000, cents=1765),
        ],
        "express": [
            Band(up_to_grams=500, cents=1015),
            Band(up_to_grams=2000, cents=1180),
            Band(up_to_grams=5000, cents=1535),
            Band(up_to_grams=20000, cents=2215),
        ],
    },
    # Region E, district 15
    "E15": {
        "standard": [
            Band(up_to_grams=500, cents=570),
            Band(up_to_grams=2000, cents=735),
            Band(up_to_grams=5000, cents=1090),
            Band(up_to_grams=20000, cents=1770),
        ],
        "express": [
            Band(up_to_grams=500, cents=1020),
            Band(up_to_grams=2000, cents=1185),
            Band(up_to_grams=5000, cents=1540),
            Band(up_to_grams=20000, cents=2220),
        ],
    },
    # Region E, district 16
    "E16": {
        "standard": [
            Band(up_to_grams=500, cents=575),
            Band(up_to_grams=2000, cents=740),
            Band(up_to_grams=5000, cents=1095),
            Band(up_to_grams=20000, cents=1775),
        ],
        "express": [
            Band(up_to_grams=500, cents=1025),
            Band(up_to_grams=2000, cents=1190),
            Band(up_to_grams=5000, cents=1545),
            Band(up_to_grams=20000, cents=2225),
        ],
    },
    # Region E, district 17
    "E17": {
        "standard": [
            Band(up_to_grams=500, cents=580),
            Band(up_to_grams=2000, cents=745),
            Band(up_to_grams=5000, cents=1100),
            Band(up_to_grams=20000, cents=1780),
        ],
        "express": [
            Band(up_to_grams=500, cents=1030),
            Band(up_to_grams=2000, cents=1195),
            Band(up_to_grams=5000, cents=1550),
            Band(up_to_grams=20000, cents=2230),
        ],
    },
    # Region E, district 18
    "E18": {
        "standard": [
            Band(up_to_grams=500, cents=585),
            Band(up_to_grams=2000, cents=750),
            Band(up_to_grams=5000, cents=1105),
            Band(up_to_grams=20000, cents=1785),
        ],
        "express": [
            Band(up_to_grams=500, cents=1035),
            Band(up_to_grams=2000, cents=1200),
            Band(up_to_grams=5000, cents=1555),
            Band(up_to_grams=20000, cents=2235),
        ],
    },
    # Region E, district 19
    "E19": {
        "standard": [
            Band(up_to_grams=500, cents=590),
            Band(up_to_grams=2000, cents=755),
            Band(up_to_grams=5000, cents=1110),
            Band(up_to_grams=20000, cents=1790),
        ],
        "express": [
            Band(up_to_grams=500, cents=1040),
            Band(up_to_grams=2000, cents=1205),
            Band(up_to_grams=5000, cents=1560),
            Band(up_to_grams=20000, cents=2240),
        ],
    },
    # Region E, district 20
    "E20": {
        "standard": [
            Band(up_to_grams=500, cents=595),
            Band(up_to_grams=2000, cents=760),
            Band(up_to_grams=5000, cents=1115),
            Band(up_to_grams=20000, cents=1795),
        ],
        "express": [
            Band(up_to_grams=500, cents=1045),
            Band(up_to_grams=2000, cents=1210),
            Band(up_to_grams=5000, cents=1565),
            Band(up_to_grams=20000, cents=2245),
        ],
    },
    # Region M, district 1
    "M01": {
        "standard": [
            Band(up_to_grams=500, cents=600),
            Band(up_to_grams=2000, cents=765),
            Band(up_to_grams=5000, cents=1120),
            Band(up_to_grams=20000, cents=1800),
        ],
        "express": [
            Band(up_to_grams=500, cents=1050),
            Band(up_to_grams=2000, cents=1215),
            Band(up_to_grams=5000, cents=1570),
            Band(up_to_grams=20000, cents=2250),
        ],
    },
    # Region M, district 2
    "M02": {
        "standard": [
            Band(up_to_grams=500, cents=605),
            Band(up_to_grams=2000, cents=770),
            Band(up_to_grams=5000, cents=1125),
            Band(up_to_grams=20000, cents=1805),
        ],
        "express": [
            Band(up_to_grams=500, cents=1055),
            Band(up_to_grams=2000, cents=1220),
            Band(up_to_grams=5000, cents=1575),
            Band(up_to_grams=20000, cents=2255),
        ],
    },
    # Region M, district 3
    "M03": {
        "standard": [
            Band(up_to_grams=500, cents=610),
            Band(up_to_grams=2000, cents=775),
            Band(up_to_grams=5000, cents=1130),
            Band(up_to_grams=20000, cents=1810),
        ],
        "express": [
            Band(up_to_grams=500, cents=1060),
            Band(up_to_grams=2000, cents=1225),
            Band(up_to_grams=5000, cents=1580),
            Band(up_to_grams=20000, cents=2260),
        ],
    },
    # Region M, district 4
    "M04": {
        "standard": [
            Band(up_to_grams=500, cents=615),
            Band(up_to_grams=2000, cents=780),
            Band(up_to_grams=5000, cents=1135),
            Band(up_to_grams=20000, cents=1815),
        ],
        "express": [
            Band(up_to_grams=500, cents=1065),
            Band(up_to_grams=2000, cents=1230),
            Band(up_to_grams=5000, cents=1585),
            Band(up_to_grams=20000, cents=2265),
        ],
    },
    # Region M, district 5
    "M05": {
        "standard": [
            Band(up_to_grams=500, cents=620),
            Band(up_to_grams=2000, cents=785),
            Band(up_to_grams=5000, cents=1140),
            Band(up_to_grams=20000, cents=1820),
        ],
        "express": [
            Band(up_to_grams=500, cents=1070),
            Band(up_to_grams=2000, cents=1235),
            Band(up_to_grams=5000, cents=1590),
            Band(up_to_grams=20000, cents=2270),
        ],
    },
    # Region M, district 6
    "M06": {
        "standard": [
            Band(up_to_grams=500, cents=625),
            Band(up_to_grams=2000, cents=790),
            Band(up_to_grams=5000, cents=1145),
            Band(up_to_grams=20000, cents=1825),
        ],
        "express": [
            Band(up_to_grams=500, cents=1075),
            Band(up_to_grams=2000, cents=1240),
            Band(up_to_grams=5000, cents=1595),
            Band(up_to_grams=20000, cents=2275),
        ],
    },
    # Region M, district 7
    "M07": {
        "standard": [
            Band(up_to_grams=500, cents=630),
            Band(up_to_grams=2000, cents=795),
            Band(up_to_grams=5000, cents=1150),
            Band(up_to_grams=20000, cents=1830),
        ],
        "express": [
            Band(up_to_grams=500, cents=1080),
            Band(up_to_grams=2000, cents=1245),
            Band(up_to_grams=5000, cents=1600),
            Band(up_to_grams=20000, cents=2280),
        ],
    },
    # Region M, district 8
    "M08": {
        "standard": [
            Band(up_to_grams=500, cents=635),
            Band(up_to_grams=2000, cents=800),
            Band(up_to_grams=5000, cents=1155),
            Band(up_to_grams=20000, cents=1835),
        ],
        "express": [
            Band(up_to_grams=500, cents=1085),
            Band(up_to_grams=2000, cents=1250),
            Band(up_to_grams=5000, cents=1605),
            Band(up_to_grams=20000, cents=2285),
        ],
    },
    # Region M, district 9
    "M09": {
        "standard": [
            Band(up_to_grams=500, cents=640),
            Band(up_to_grams=2000, cents=805),
            Band(up_to_grams=5000, cents=1160),
            Band(up_to_grams=20000, cents=1840),
        ],
        "express": [
            Band(up_to_grams=500, cents=1090),
            Band(up_to_grams=2000, cents=1255),
            Band(up_to_grams=5000, cents=1610),
            Band(up_to_grams=20000, cents=2290),
        ],
    },
    # Region M, district 10
    "M10": {
        "standard": [
            Band(up_to_grams=500, cents=645),
            Band(up_to_grams=2000, cents=810),
            Band(up_to_grams=5000, cents=1165),
            Band(up_to_grams=20000, cents=1845),
        ],
        "express": [
            Band(up_to_grams=500, cents=1095),
            Band(up_to_grams=2000, cents=1260),
            Band(up_to_grams=5000, cents=1615),
            Band(up_to_grams=20000, cents=2295),
        ],
    },
    # Region M, district 11
    "M11": {
        "standard": [
            Band(up_to_grams=500, cents=650),
            Band(up_to_grams=2000, cents=815),
            Band(up_to_grams=5000, cents=1170),
            Band(up_to_grams=20000, cents=1850),
        ],
        "express": [
            Band(up_to_grams=500, cents=1100),
            Band(up_to_grams=2000, cents=1265),
            Band(up_to_grams=5000, cents=1620),
            Band(up_to_grams=20000, cents=2300),
        ],
    },
    # Region M, district 12
    "M12": {
        "standard": [
            Band(up_to_grams=500, cents=655),
            Band(up_to_grams=2000, cents=820),
            Band(up_to_grams=5000, cents=1175),
            Band(up_to_grams=20000, cents=1855),
        ],
        "express": [
            Band(up_to_grams=500, cents=1105),
            Band(up_to_grams=2000, cents=1270),
            Band(up_to_grams=5000, cents=1625),
            Band(up_to_grams=20000, cents=2305),
        ],
    },
    # Region M, district 13
    "M13": {
        "standard": [
            Band(up_to_grams=500, cents=660),
            Band(up_to_grams=2000, cents=825),
            Band(up_to_grams=5000, cents=1180),
            Band(up_to_grams=20000, cents=1860),
        ],
        "express": [
            Band(up_to_grams=500, cents=1110),
            Band(up_to_grams=2000, cents=1275),
            Band(up_to_grams=5000, cents=1630),
            Band(up_to_grams=20000, cents=2310),
        ],
    },
    # Region M, district 14
    "M14": {
        "standard": [
            Band(up_to_grams=500, cents=665),
            Band(up_to_grams=2000, cents=830),
            Band(up_to_grams=5000, cents=1185),
            Band(up_to_grams=20000, cents=1865),
        ],
        "express": [
            Band(up_to_grams=500, cents=1115),
            Band(up_to_grams=2000, cents=1280),
            Band(up_to_grams=5000, cents=1635),
            Band(up_to_grams=20000, cents=2315),
        ],
    },
    # Region M, district 15
    "M15": {
        "standard": [
            Band(up_to_grams=500, cents=670),
            Band(up_to_grams=2000, cents=835),
            Band(up_to_grams=5000, cents=1190),
            Band(up_to_grams=20000, cents=1870),
        ],
        "express": [
            Band(up_to_grams=500, cents=1120),
            Band(up_to_grams=2000, cents=1285),
            Band(up_to_grams=5000, cents=1640),
            Band(up_to_grams=20000, cents=2320),
        ],
    },
    # Region M, district 16
    "M16": {
        "standard": [
            Band(up_to_grams=500, cents=675),
            Band(up_to_grams=2000, cents=840),
            Band(up_to_grams=5000, cents=1195),
            Band(up_to_grams=20000, cents=1875),
        ],
        "express": [
            Band(up_to_grams=500, cents=1125),
            Band(up_to_grams=2000, cents=1290),
            Band(up_to_grams=5000, cents=1645),
            Band(up_to_grams=20000, cents=2325),
        ],
    },
    # Region M, district 17
    "M17": {
        "standard": [
            Band(up_to_grams=500, cents=680),
            Band(up_to_grams=2000, cents=845),
            Band(up_to_grams=5000, cents=1200),
            Band(up_to_grams=20000, cents=1880),
        ],
        "express": [
            Band(up_to_grams=500, cents=1130),
            Band(up_to_grams=2000, cents=1295),
            Band(up_to_grams=5000, cents=1650),
            Band(up_to_grams=20000, cents=2330),
        ],
    },
    # Region M, district 18
    "M18": {
        "standard": [
            Band(up_to_grams=500, cents=685),
            Band(up_to_grams=2000, cents=850),
            Band(up_to_grams=5000, cents=1205),
            Band(up_to_grams=20000, cents=1885),
        ],
        "express": [
            Band(up_to_grams=500, cents=1135),
            Band(up_to_grams=2000, cents=1300),
            Band(up_to_grams=5000, cents=1655),
            Band(up_to_grams=20000, cents=2335),
        ],
    },
    # Region M, district 19
    "M19": {
        "standard": [
            Band(up_to_grams=500, cents=690),
            Band(up_to_grams=2000, cents=855),
            Band(up_to_grams=5000, cents=1210),
            Band(up_to_grams=20000, cents=1890),
        ],
        "express": [
            Band(up_to_grams=500, cents=1140),
            Band(up_to_grams=2000, cents=1305),
            Band(up_to_grams=5000, cents=1660),
            Band(up_to_grams=20000, cents=2340),
        ],
    },
    # Region M, district 20
    "M20": {
        "standard": [
            Band(up_to_grams=500, cents=695),
            Band(up_to_grams=2000, cents=860),
            Band(up_to_grams=5000, cents=1215),
            Band(up_to_grams=20000, cents=1895),
        ],
        "express": [
            Band(up_to_grams=500, cents=1145),
            Band(up_to_grams=2000, cents=1310),
            Band(up_to_grams=5000, cents=1665),
            Band(up_to_grams=20000, cents=2345),
        ],
    },
    # Region N, district 1
    "N01": {
        "standard": [
            Band(up_to_grams=500, cents=700),
            Band(up_to_grams=2000, cents=865),
            Band(up_to_grams=5000, cents=1220),
            Band(up_to_grams=20000, cents=1900),
        ],
        "express": [
            Band(up_to_grams=500, cents=1150),
            Band(up_to_grams=2000, cents=1315),
            Band(up_to_grams=5000, cents=1670),
            Band(up_to_grams=20000, cents=2350),
        ],
    },
    # Region N, district 2
    "N02": {
        "standard": [
            Band(up_to_grams=500, cents=705),
            Band(up_to_grams=2000, cents=870),
            Band(up_to_grams=5000, cents=1225),
            Band(up_to_grams=20000, cents=1905),
        ],
        "express": [
            Band(up_to_grams=500, cents=1155),
            Band(up_to_grams=2000, cents=1320),
            Band(up_to_grams=5000, cents=1675),
            Band(up_to_grams=20000, cents=2355),
        ],
    },
    # Region N, district 3
    "N03": {
        "standard": [
            Band(up_to_grams=500, cents=710),
            Band(up_to_grams=2000, cents=875),
            Band(up_to_grams=5000, cents=1230),
            Band(up_to_grams=20000, cents=1910),
        ],
        "express": [
            Band(up_to_grams=500, cents=1160),
            Band(up_to_grams=2000, cents=1325),
            Band(up_to_grams=5000, cents=1680),
            Band(up_to_grams=20000, cents=2360),
        ],
    },
    # Region N, district 4
    "N04": {
        "standard": [
            Band(up_to_grams=500, cents=715),
            Band(up_to_grams=2000, cents=880),
            Band(up_to_grams=5000, cents=1235),
            Band(up_to_grams=20000, cents=1915),
        ],
        "express": [
            Band(up_to_grams=500, cents=1165),
            Band(up_to_grams=2000, cents=1330),
            Band(up_to_grams=5000, cents=1685),
            Band(up_to_grams=20000, cents=2365),
        ],
    },
    # Region N, district 5
    "N05": {
        "standard": [
            Band(up_to_grams=500, cents=720),
            Band(up_to_grams=2000, cents=885),
            Band(up_to_grams=5000, cents=1240),
            Band(up_to_grams=20000, cents=1920),
        ],
        "express": [
            Band(up_to_grams=500, cents=1170),
            Band(up_to_grams=2000, cents=1335),
            Band(up_to_grams=5000, cents=1690),
            Band(up_to_grams=20000, cents=2370),
        ],
    },
    # Region N, district 6
    "N06": {
        "standard": [
            Band(up_to_grams=500, cents=725),
            Band(up_to_grams=2000, cents=890),
            Band(up_to_grams=5000, cents=1245),
            Band(up_to_grams=20000, cents=1925),
        ],
        "express": [
            Band(up_to_grams=500, cents=1175),
            Band(up_to_grams=2000, cents=1340),
            Band(up_to_grams=5000, cents=1695),
            Band(up_to_grams=20000, cents=2375),
        ],
    },
    # Region N, district 7
    "N07": {
        "standard": [
            Band(up_to_grams=500, cents=730),
            Band(up_to_grams=2000, cents=895),
            Band(up_to_grams=5000, cents=1250),
            Band(up_to_grams=20000, cents=1930),
        ],
        "express": [
            Band(up_to_grams=500, cents=1180),
            Band(up_to_grams=2000, cents=1345),
            Band(up_to_grams=5000, cents=1700),
            Band(up_to_grams=20000, cents=2380),
        ],
    },
    # Region N, district 8
    "N08": {
        "standard": [
            Band(up_to_grams=500, cents=735),
            Band(up_to_grams=2000, cents=900),
            Band(up_to_grams=5000, cents=1255),
            Band(up_to_grams=20000, cents=1935),
        ],
        "express": [
            Band(up_to_grams=500, cents=1185),
            Band(up_to_grams=2000, cents=1350),
            Band(up_to_grams=5000, cents=1705),
            Band(up_to_grams=20000, cents=2385),
        ],
    },
    # Region N, district 9
    "N09": {
        "standard": [
            Band(up_to_grams=500, cents=740),
            Band(up_to_grams=2000, cents=905),
            Band(up_to_grams=5000, cents=1260),
            Band(up_to_grams=20000, cents=1940),
        ],
        "express": [
            Band(up_to_grams=500, cents=1190),
            Band(up_to_grams=2000, cents=1355),
            Band(up_to_grams=5000, cents=1710),
            Band(up_to_grams=20000, cents=2390),
        ],
    },
    # Region N, district 10
    "N10": {
        "standard": [
            Band(up_to_grams=500, cents=745),
            Band(up_to_grams=2000, cents=910),
            Band(up_to_grams=5000, cents=1265),
            Band(up_to_grams=20000, cents=1945),
        ],
        "express": [
            Band(up_to_grams=500, cents=1195),
            Band(up_to_grams=2000, cents=1360),
            Band(up_to_grams=5000, cents=1715),
            Band(up_to_grams=20000, cents=2395),
        ],
    },
    # Region N, district 11
    "N11": {
        "standard": [
            Band(up_to_grams=500, cents=750),
            Band(up_to_grams=2000, cents=915),
            Band(up_to_grams=5000, cents=1270),
            Band(up_to_grams=20000, cents=1950),
        ],
        "express": [
            Band(up_to_grams=500, cents=1200),
            Band(up_to_grams=2000, cents=1365),
            Band(up_to_grams=5000, cents=1720),
            Band(up_to_grams=20000, cents=2400),
        ],
    },
    # Region N, district 12
    "N12": {
        "standard": [
            Band(up_to_grams=500, cents=755),
            Band(up_to_grams=2000, cents=920),
            Band(up_to_grams=5000, cents=1275),
            Band(up_to_grams=20000, cents=1955),
        ],
        "express": [
            Band(up_to_grams=500, cents=1205),
            Band(up_to_grams=2000, cents=1370),
            Band(up_to_grams=5000, cents=1725),
            Band(up_to_grams=20000, cents=2405),
        ],
    },
    # Region N, district 13
    "N13": {
        "standard": [
            Band(up_to_grams=500, cents=760),
            Band(up_to_grams=2000, cents=925),
            Band(up_to_grams=5000, cents=1280),
            Band(up_to_grams=20000, cents=1960),
        ],
        "express": [
            Band(up_to_grams=500, cents=1210),
            Band(up_to_grams=2000, cents=1375),
            Band(up_to_grams=5000, cents=1730),
            Band(up_to_grams=20000, cents=2410),
        ],
    },
    # Region N, district 14
    "N14": {
        "standard": [
            Band(up_to_grams=500, cents=765),
            Band(up_to_grams=2000, cents=930),
            Band(up_to_grams=5000, cents=1285),
            Band(up_to_grams=20000, cents=1965),
        ],
        "express": [
            Band(up_to_grams=500, cents=1215),
            Band(up_to_grams=2000, cents=1380),
            Band(up_to_grams=5000, cents=1735),
            Band(up_to_grams=20000, cents=2415),
        ],
    },
    # Region N, district 15
    "N15": {
        "standard": [
            Band(up_to_grams=500, cents=770),
            Band(up_to_grams=2000, cents=935),
            Band(up_to_grams=5000, cents=1290),
            Band(up_to_grams=20000, cents=1970),
        ],
        "express": [
            Band(up_to_grams=500, cents=1220),
            Band(up_to_grams=2000, cents=1385),
            Band(up_to_grams=5000, cents=1740),
            Band(up_to_grams=20000, cents=2420),
        ],
    },
    # Region N, district 16
    "N16": {
        "standard": [
            Band(up_to_grams=500, cents=775),
            Band(up_to_grams=2000, cents=940),
            Band(up_to_grams=5000, cents=1295),
            Band(up_to_grams=20000, cents=1975),
        ],
        "express": [
            Band(up_to_grams=500, cents=1225),
            Band(up_to_grams=2000, cents=1390),
            Band(up_to_grams=5000, cents=1745),
            Band(up_to_grams=20000, cents=2425),
        ],
    },
    # Region N, district 17
    "N17": {
        "standard": [
            Band(up_to_grams=500, cents=780),
            Band(up_to_grams=2000, cents=945),
            Band(up_to_grams=5000, cents=1300),
            Band(up_to_grams=20000, cents=1980),
        ],
        "express": [
            Band(up_to_grams=500, cents=1230),
            Band(up_to_grams=2000, cents=1395),
            Band(up_to_grams=5000, cents=1750),
            Band(up_to_grams=20000, cents=2430),
        ],
    },
    # Region N, district 18
    "N18": {
        "standard": [
            Band(up_to_grams=500, cents=785),
            Band(up_to_grams=2000, cents=950),
            Band(up_to_grams=5000, cents=1305),
            Band(up_to_grams=20000, cents=1985),
        ],
        "express": [
            Band(up_to_grams=500, cents=1235),
            Band(up_to_grams=2000, cents=1400),
            Band(up_to_grams=5000, cents=1755),
            Band(up_to_grams=20000, cents=2435),
        ],
    },
    # Region N, district 19
    "N19": {
        "standard": [
            Band(up_to_grams=500, cents=790),
            Band(up_to_grams=2000, cents=955),
            Band(up_to_grams=5000, cents=1310),
            Band(up_to_grams=20000, cents=1990),
        ],
        "express": [
            Band(up_to_grams=500, cents=1240),
            Band(up_to_grams=2000, cents=1405),
            Band(up_to_grams=5000, cents=1760),
            Band(up_to_grams=20000, cents=2440),
        ],
    },
    # Region N, district 20
    "N20": {
        "standard": [
            Band(up_to_grams=500, cents=795),
            Band(up_to_grams=2000, cents=960),
            Band(up_to_grams=5000, cents=1315),
            Band(up_to_grams=20000, cents=1995),
        ],
        "express": [
            Band(up_to_grams=500, cents=1245),
            Band(up_to_grams=2000, cents=1410),
            Band(up_to_grams=5000, cents=1765),
            Band(up_to_grams=20000, cents=2445),
        ],
    },
    # Region R, district 1
    "R01": {
        "standard": [
            Band(up_to_grams=500, cents=800),
            Band(up_to_grams=2000, cents=965),
            Band(up_to_grams=5000, cents=1320),
            Band(up_to_grams=20000, cents=2000),
        ],
        "express": [
            Band(up_to_grams=500, cents=1250),
            Band(up_to_grams=2000, cents=1415),
            Band(up_to_grams=5000, cents=1770),
            Band(up_to_grams=20000, cents=2450),
        ],
    },
    # Region R, district 2
    "R02": {
        "standard": [
            Band(up_to_grams=500, cents=805),
            Band(up_to_grams=2000, cents=970),
            Band(up_to_grams=5000, cents=1325),
            Band(up_to_grams=20000, cents=2005),
        ],
        "express": [
            Band(up_to_grams=500, cents=1255),
            Band(up_to_grams=2000, cents=1420),
            Band(up_to_grams=5000, cents=1775),
            Band(up_to_grams=20000, cents=2455),
        ],
    },
    # Region R, district 3
    "R03": {
        "standard": [
            Band(up_to_grams=500, cents=810),
            Band(up_to_grams=2000, cents=975),
            Band(up_to_grams=5000, cents=1330),
            Band(up_to_grams=20000, cents=2010),
        ],
        "express": [
            Band(up_to_grams=500, cents=1260),
            Band(up_to_grams=2000, cents=1425),
            Band(up_to_grams=5000, cents=1780),
            Band(up_to_grams=20000, cents=2460),
        ],
    },
    # Region R, district 4
    "R04": {
        "standard": [
            Band(up_to_grams=500, cents=815),
            Band(up_to_grams=2000, cents=980),
            Band(up_to_grams=5000, cents=1335),
            Band(up_to_grams=20000, cents=2015),
        ],
        "express": [
            Band(up_to_grams=500, cents=1265),
            Band(up_to_grams=2000, cents=1430),
            Band(up_to_grams=5000, cents=1785),
            Band(up_to_grams=20000, cents=2465),
        ],
    },
    # Region R, district 5
    "R05": {
        "standard": [
            Band(up_to_grams=500, cents=820),
            Band(up_to_grams=2000, cents=985),
            Band(up_to_grams=5000, cents=1340),
            Band(up_to_grams=20000, cents=2020),
        ],
        "express": [
            Band(up_to_grams=500, cents=1270),
            Band(up_to_grams=2000, cents=1435),
            Band(up_to_grams=5000, cents=1790),
            Band(up_to_grams=20000, cents=2470),
        ],
    },
    # Region R, district 6
    "R06": {
        "standard": [
            Band(up_to_grams=500, cents=825),
            Band(up_to_grams=2000, cents=990),
            Band(up_to_grams=5000, cents=1345),
            Band(up_to_grams=20000, cents=2025),
        ],
        "express": [
            Band(up_to_grams=500, cents=1275),
            Band(up_to_grams=2000, cents=1440),
            Band(up_to_grams=5000, cents=1795),
            Band(up_to_grams=20000, cents=2475),
        ],
    },
    # Region R, district 7
    "R07": {
        "standard": [
            Band(up_to_grams=500, cents=830),
            Band(up_to_grams=2000, cents=995),
            Band(up_to_grams=5000, cents=1350),
            Band(up_to_grams=20000, cents=2030),
        ],
        "express": [
            Band(up_to_grams=500, cents=1280),
            Band(up_to_grams=2000, cents=1445),
            Band(up_to_grams=5000, cents=1800),
            Band(up_to_grams=20000, cents=2480),
        ],
    },
    # Region R, district 8
    "R08": {
        "standard": [
            Band(up_to_grams=500, cents=835),
            Band(up_to_grams=2000, cents=1000),
            Band(up_to_grams=5000, cents=1355),
            Band(up_to_grams=20000, cents=2035),
        ],
        "express": [
            Band(up_to_grams=500, cents=1285),
            Band(up_to_grams=2000, cents=1450),
            Band(up_to_grams=5000, cents=1805),
            Band(up_to_grams=20000, cents=2485),
        ],
    },
    # Region R, district 9
    "R09": {
        "standard": [
            Band(up_to_grams=500, cents=840),
            Band(up_to_grams=2000, cents=1005),
            Band(up_to_grams=5000, cents=1360),
            Band(up_to_grams=20000, cents=2040),
        ],
        "express": [
            Band(up_to_grams=500, cents=1290),
            Band(up_to_grams=2000, cents=1455),
            Band(up_to_grams=5000, cents=1810),
            Band(up_to_grams=20000, cents=2490),
        ],
    },
    # Region R, district 10
    "R10": {
        "standard": [
            Band(up_to_grams=500, cents=845),
            Band(up_to_grams=2000, cents=1010),
            Band(up_to_grams=5000, cents=1365),
            Band(up_to_grams=20000, cents=2045),
        ],
        "express": [
            Band(up_to_grams=500, cents=1295),
            Band(up_to_grams=2000, cents=1460),
            Band(up_to_grams=5000, cents=1815),
            Band(up_to_grams=20000, cents=2495),
        ],
    },
    # Region R, district 11
    "R11": {
        "standard": [
            Band(up_to_grams=500, cents=850),
            Band(up_to_grams=2000, cents=1015),
            Band(up_to_grams=5000, cents=1370),
            Band(up_to_grams=20000, cents=2050),
        ],
        "express": [
            Band(up_to_grams=500, cents=1300),
            Band(up_to_grams=2000, cents=1465),
            Band(up_to_grams=5000, cents=1820),
            Band(up_to_grams=20000, cents=2500),
        ],
    },
    # Region R, district 12
    "R12": {
        "standard": [
            Band(up_to_grams=500, cents=855),
            Band(up_to_grams=2000, cents=1020),
            Band(up_to_grams=5000, cents=1375),
            Band(up_to_grams=20000, cents=2055),
        ],
        "express": [
            Band(up_to_grams=500, cents=1305),
            Band(up_to_grams=2000, cents=1470),
            Band(up_to_grams=5000, cents=1825),
            Band(up_to_grams=20000, cents=2505),
        ],
    },
    # Region R, district 13
    "R13": {
        "standard": [
            Band(up_to_grams=500, cents=860),
            Band(up_to_grams=2000, cents=1025),
            Band(up_to_grams=5000, cents=1380),
            Band(up_to_grams=20000, cents=2060),
        ],
        "express": [
            Band(up_to_grams=500, cents=1310),
            Band(up_to_grams=2000, cents=1475),
            Band(up_to_grams=5000, cents=1830),
            Band(up_to_grams=20000, cents=2510),
        ],
    },
    # Region R, district 14
    "R14": {
        "standard": [
            Band(up_to_grams=500, cents=865),
            Band(up_to_grams=2000, cents=1030),
            Band(up_to_grams=5000, cents=1385),
            Band(up_to_grams=20000, cents=2065),
        ],
        "express": [
            Band(up_to_grams=500, cents=1315),
            Band(up_to_grams=2000, cents=1480),
            Band(up_to_grams=5000, cents=1835),
            Band(up_to_grams=20000, cents=2515),
        ],
    },
    # Region R, district 15
    "R15": {
        "standard": [
            Band(up_to_grams=500, cents=870),
            Band(up_to_grams=2000, cents=1035),
            Band(up_to_grams=5000, cents=1390),
            Band(up_to_grams=20000, cents=2070),
        ],
        "express": [
            Band(up_to_grams=500, cents=1320),
            Band(up_to_grams=2000, cents=1485),
            Band(up_to_grams=5000, cents=1840),
            Band(up_to_grams=20000, cents=2520),
        ],
    },
    # Region R, district 16
    "R16": {
        "standard": [
            Band(up_to_grams=500, cents=875),
            Band(up_to_grams=2000, cents=1040),
            Band(up_to_grams=5000, cents=1395),
            Band(up_to_grams=20000, cents=2075),
        ],
        "express": [
            Band(up_to_grams=500, cents=1325),
            Band(up_to_grams=2000, cents=1490),
            Band(up_to_grams=5000, cents=1845),
            Band(up_to_grams=20000, cents=2525),
        ],
    },
    # Region R, district 17
    "R17": {
        "standard": [
            Band(up_to_grams=500, cents=880),
            Band(up_to_grams=2000, cents=1045),
            Band(up_to_grams=5000, cents=1400),
            Band(up_to_grams=20000, cents=2080),
        ],
        "express": [
            Band(up_to_grams=500, cents=1330),
            Band(up_to_grams=2000, cents=14950),
            Band(up_to_grams=5000, cents=1850),
            Band(up_to_grams=20000, cents=2530),
        ],
    },
    # Region R, district 18
    "R18": {
        "standard": [
            Band(up_to_grams=500, cents=885),
            Band(up_to_grams=2000, cents=1050),
            Band(up_to_grams=5000, cents=1405),
            Band(up_to_grams=20000, cents=2085),
        ],
        "express": [
            Band(up_to_grams=500, cents=1335),
            Band(up_to_grams=2000, cents=1500),
            Band(up_to_grams=5000, cents=1855),
            Band(up_to_grams=20000, cents=2535),
        ],
    },
    # Region R, district 19
    "R19": {
        "standard": [
            Band(up_to_grams=500, cents=890),
            Band(up_to_grams=2000, cents=1055),
            Band(up_to_grams=5000, cents=1410),
            Band(up_to_grams=20000, cents=2090),
        ],
        "express": [
            Band(up_to_grams=500, cents=1340),
            Band(up_to_grams=2000, cents=1505),
            Band(up_to_grams=5000, cents=1860),
            Band(up_to_grams=20000, cents=2540),
        ],
    },
    # Region R, district 20
    "R20": {
        "standard": [
            Band(up_to_grams=500, cents=895),
            Band(up_to_grams=2000, cents=1060),
            Band(up_to_grams=5000, cents=1415),
            Band(up_to_grams=20000, cents=2095),
        ],
        "express": [
            Band(up_to_grams=500, cents=1345),
            Band(up_to_grams=2000, cents=1510),
            Band(up_to_grams=5000, cents=1865),
            Band(up_to_grams=20000, cents=2545),
        ],
    },
    # Region S, district 1
    "S01": {
        "standard": [
            Band(up_to_grams=500, cents=900),
            Band(up_to_grams=2000, cents=1065),
            Band(up_to_grams=5000, cents=1420),
            Band(up_to_grams=20000, cents=2100),
        ],
        "express": [
            Band(up_to_grams=500, cents=1350),
            Band(up_to_grams=2000, cents=1515),
            Band(up_to_grams=5000, cents=1870),
            Band(up_to_grams=20000, cents=2550),
        ],
    },
    # Region S, district 2
    "S02": {
        "standard": [
            Band(up_to_grams=500, cents=905),
            Band(up_to_grams=2000, cents=1070),
            Band(up_to_grams=5000, cents=1425),
            Band(up_to_grams=20000, cents=2105),
        ],
        "express": [
            Band(up_to_grams=500, cents=1355),
            Band(up_to_grams=2000, cents=1520),
            Band(up_to_grams=5000, cents=1875),
            Band(up_to_grams=20000, cents=2555),
        ],
    },
    # Region S, district 3
    "S03": {
        "standard": [
            Band(up_to_grams=500, cents=910),
            Band(up_to_grams=2000, cents=1075),
            Band(up_to_grams=5000, cents=1430),
            Band(up_to_grams=20000, cents=2110),
        ],
        "express": [
            Band(up_to_grams=500, cents=1360),
            Band(up_to_grams=2000, cents=1525),
            Band(up_to_grams=5000, cents=1880),
            Band(up_to_grams=20000, cents=2560),
        ],
    },
    # Region S, district 4
    "S04": {
        "standard": [
            Band(up_to_grams=500, cents=915),
            Band(up_to_grams=2000, cents=1080),
            Band(up_to_grams=5000, cents=1435),
            Band(up_to_grams=20000, cents=2115),
        ],
        "express": [
            Band(up_to_grams=500, cents=1365),
            Band(up_to_grams=2000, cents=1530),
            Band(up_to_grams=5000, cents=1885),
            Band(up_to_grams=20000, cents=2565),
        ],
    },
    # Region S, district 5
    "S05": {
        "standard": [
            Band(up_to_grams=500, cents=920),
            Band(up_to_grams=2000, cents=1085),
            Band(up_to_grams=5000, cents=1440),
            Band(up_to_grams=20000, cents=2120),
        ],
        "express": [
            Band(up_to_grams=500, cents=1370),
            Band(up_to_grams=2000, cents=1535),
            Band(up_to_grams=5000, cents=1890),
            Band(up_to_grams=20000, cents=2570),
        ],
    },
    # Region S, district 6
    "S06": {
        "standard": [
            Band(up_to_grams=500, cents=925),
            Band(up_to_grams=2000, cents=1090),
            Band(up_to_grams=5000, cents=1445),
            Band(up_to_grams=20000, cents=2125),
        ],
        "express": [
            Band(up_to_grams=500, cents=1375),
            Band(up_to_grams=2000, cents=1540),
            Band(up_to_grams=5000, cents=1895),
            Band(up_to_grams=20000, cents=2575),
        ],
    },
    # Region S, district 7
    "S07": {
        "standard": [
            Band(up_to_grams=500, cents=930),
            Band(up_to_grams=2000, cents=1095),
            Band(up_to_grams=5000, cents=1450),
            Band(up_to_grams=20000, cents=2130),
        ],
        "express": [
            Band(up_to_grams=500, cents=1380),
            Band(up_to_grams=2000, cents=1545),
            Band(up_to_grams=5000, cents=1900),
            Band(up_to_grams=20000, cents=2580),
        ],
    },
    # Region S, district 8
    "S08": {
        "standard": [
            Band(up_to_grams=500, cents=935),
            Band(up_to_grams=2000, cents=1100),
            Band(up_to_grams=5000, cents=1455),
            Band(up_to_grams=20000, cents=2135),
        ],
        "express": [
            Band(up_to_grams=500, cents=1385),
            Band(up_to_grams=2000, cents=1550),
            Band(up_to_grams=5000, cents=1905),
            Band(up_to_grams=20000, cents=2585),
        ],
    },
    # Region S, district 9
    "S09": {
        "standard": [
            Band(up_to_grams=500, cents=940),
            Band(up_to_grams=2000, cents=1105),
            Band(up_to_grams=5000, cents=1460),
            Band(up_to_grams=20000, cents=2140),
        ],
        "express": [
            Band(up_to_grams=500, cents=1390),
            Band(up_to_grams=2000, cents=1555),
            Band(up_to_grams=5000, cents=1910),
            Band(up_to_grams=20000, cents=2590),
        ],
    },
    # Region S, district 10
    "S10": {
        "standard": [
            Band(up_to_grams=500, cents=945),
            Band(up_to_grams=2000, cents=1110),
            Band(up_to_grams=5000, cents=1465),
            Band(up_to_grams=20000, cents=2145),
        ],
        "express": [
            Band(up_to_grams=500, cents=1395),
            Band(up_to_grams=2000, cents=1560),
            Band(up_to_grams=5000, cents=1915),
            Band(up_to_grams=20000, cents=2595),
        ],
    },
    # Region S, district 11
    "S11": {
        "standard": [
            Band(up_to_grams=500, cents=950),
            Band(up_to_grams=2000, cents=1115),
            Band(up_to_grams=5000, cents=1470),
            Band(up_to_grams=20000, cents=2150),
        ],
        "express": [
            Band(up_to_grams=500, cents=1400),
            Band(up_to_grams=2000, cents=1565),
            Band(up_to_grams=5000, cents=1920),
            Band(up_to_grams=20000, cents=2600),
        ],
    },
    # Region S, district 12
    "S12": {
        "standard": [
            Band(up_to_grams=500, cents=955),
            Band(up_to_grams=2000, cents=1120),
            Band(up_to_grams=5000, cents=1475),
            Band(up_to_grams=20000, cents=2155),
        ],
        "express": [
            Band(up_to_grams=500, cents=1405),
            Band(up_to_grams=2000, cents=1570),
            Band(up_to_grams=5000, cents=1925),
            Band(up_to_grams=20000, cents=2605),
        ],
    },
    # Region S, district 13
    "S13": {
        "standard": [
            Band(up_to_grams=500, cents=960),
            Band(up_to_grams=2000, cents=1125),
            Band(up_to_grams=5000, cents=1480),
            Band(up_to_grams=20000, cents=2160),
        ],
        "express": [
            Band(up_to_grams=500, cents=1410),
            Band(up_to_grams=2000, cents=1575),
            Band(up_to_grams=5000, cents=1930),
            Band(up_to_grams=20000, cents=2610),
        ],
    },
    # Region S, district 14
    "S14": {
        "standard": [
            Band(up_to_grams=500, cents=965),
            Band(up_to_grams=2000, cents=1130),
            Band(up_to_grams=5000, cents=1485),
            Band(up_to_grams=20000, cents=2165),
        ],
        "express": [
            Band(up_to_grams=500, cents=1415),
            Band(up_to_grams=2000, cents=1580),
            Band(up_to_grams=5000, cents=1935),
            Band(up_to_grams=20000, cents=2615),
        ],
    },
    # Region S, district 15
    "S15": {
        "standard": [
            Band(up_to_grams=500, cents=970),
            Band(up_to_grams=2000, cents=1135),
            Band(up_to_grams=5000, cents=1490),
            Band(up_to_grams=20000, cents=2170),
        ],
        "express": [
            Band(up_to_grams=500, cents=1420),
            Band(up_to_grams=2000, cents=1585),
            Band(up_to_grams=5000, cents=1940),
            Band(up_to_grams=20000, cents=2620),
        ],
    },
    # Region S, district 16
    "S16": {
        "standard": [
            Band(up_to_grams=500, cents=975),
            Band(up_to_grams=2000, cents=1140),
            Band(up_to_grams=5000, cents=1495),
            Band(up_to_grams=20000, cents=2175),
        ],
        "express": [
            Band(up_to_grams=500, cents=1425),
            Band(up_to_grams=2000, cents=1590),
            Band(up_to_grams=5000, cents=1945),
            Band(up_to_grams=20000, cents=2625),
        ],
    },
    # Region S, district 17
    "S17": {
        "standard": [
            Band(up_to_grams=500, cents=980),
            Band(up_to_grams=2000, cents=1145),
            Band(up_to_grams=5000, cents=1500),
            Band(up_to_grams=20000, cents=2180),
        ],
        "express": [
            Band(up_to_grams=500, cents=1430),
            Band(up_to_grams=2000, cents=1595),
            Band(up_to_grams=5000, cents=1950),
            Band(up_to_grams=20000, cents=2630),
        ],
    },
    # Region S, district 18
    "S18": {
        "standard": [
            Band(up_to_grams=500, cents=985),
            Band(up_to_grams=2000, cents=1150),
            Band(up_to_grams=5000, cents=1505),
            Band(up_to_grams=20000, cents=2185),
        ],
        "express": [
            Band(up_to_grams=500, cents=1435),
            Band(up_to_grams=2000, cents=1600),
            Band(up_to_grams=5000, cents=1955),
            Band(up_to_grams=20000, cents=2635),
        ],
    },
    # Region S, district 19
    "S19": {
        "standard": [
            Band(up_to_grams=500, cents=990),
            Band(up_to_grams=2000, cents=1155),
            Band(up_to_grams=5000, cents=1510),
            Band(up_to_grams=20000, cents=2190),
        ],
        "express": [
            Band(up_to_grams=500, cents=1440),
            Band(up_to_grams=2000, cents=1605),
            Band(up_to_grams=5000, cents=1960),
            Band(up_to_grams=20000, cents=2640),
        ],
    },
    # Region S, district 20
    "S20": {
        "standard": [
            Band(up_to_grams=500, cents=995),
            Band(up_to_grams=2000, cents=1160),
            Band(up_to_grams=5000, cents=1515),
            Band(up_to_grams=20000, cents=2195),
        ],
        "express": [
            Band(up_to_grams=500, cents=1445),
            Band(up_to_grams=2000, cents=1610),
            Band(up_to_grams=5000, cents=1965),
            Band(up_to_grams=20000, cents=2645),
        ],
    },
}


def quote(zone, service, grams):
    """The price in cents."""
    for band in TARIFFS[zone][service]:
        if grams < band.up_to_grams:
            return band.cents
    raise ValueError(f"{grams} g is too heavy")
