-- The input is read at once, and shrinks as it is worked off.
import Data.List (foldl')
import Work

main :: IO ()
main = print (foldl' (\n i -> n + work 10 i) 0 (reverse (map hash [1 .. 500000])))
